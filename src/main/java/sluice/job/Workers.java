package sluice.job;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import jakarta.inject.Singleton;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** Threads for work that may block. Each user bounds how much it asks for. */
@Singleton
final class Workers implements Executor {
  private final Executor pool = Executors.newCachedThreadPool(daemons("sluice-worker"));

  static ThreadFactory daemons(String name) {
    return new ThreadFactoryBuilder().setNameFormat(name + "-%d").setDaemon(true).build();
  }

  @Override
  public void execute(Runnable work) {
    pool.execute(JobTag.handOn(work));
  }
}
