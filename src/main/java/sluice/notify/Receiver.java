package sluice.notify;

import java.util.concurrent.CompletableFuture;
import sluice.job.Event;

/** A webhook or a mailbox. */
interface Receiver {

  /** Names it in the state database and in the log, so it holds no secret. */
  String name();

  Message compose(Event event);

  /** Makes one try, which completes if the receiver has taken the message. */
  CompletableFuture<?> send(Message message);
}
