package sluice.file;

import com.google.common.collect.Iterators;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;

/** Deletes what a crash or an outage has left in the store: objects that have no row. */
@Singleton
final class Sweeper {
  private static final int BATCH = 1000;
  private static final Duration PAUSE = Duration.ofHours(1);

  private final Store store;
  private final Jdbi state;
  private volatile Instant due = Instant.MAX;

  Sweeper(Store store, Jdbi state) {
    this.store = store;
    this.state = state;
  }

  /** Comes before jobs and feeds start. */
  void start(@Observes @Priority(Interceptor.Priority.APPLICATION) StartupEvent event)
      throws IOException {
    UUID installation =
        state.withHandle(h -> h.select("select id from installation").mapTo(UUID.class).one());
    sweep(store.start(installation));
  }

  void sweepIfDue() {
    if (Instant.now().isAfter(due)) {
      sweep(Instant.now().minus(Store.ABANDONED_AFTER));
    }
  }

  void sweep(Instant before) {
    due = Instant.now().plus(PAUSE);
    try {
      store.sweep(
          before,
          ids ->
              Iterators.partition(ids, BATCH)
                  .forEachRemaining(batch -> withoutRow(batch).forEach(store::delete)));
    } catch (StoreFault expected) {
      // It is in the log, and the next sweep does the rest.
    }
  }

  private List<UUID> withoutRow(List<UUID> ids) {
    return state.withHandle(
        handle ->
            handle
                .createQuery(
                    """
                    select found from unnest(:ids) found
                    where not exists (select from stored_file where id = found)
                      and not exists (select from upload_piece where id = found)
                    """)
                .bindArray("ids", UUID.class, ids)
                .mapTo(UUID.class)
                .list());
  }
}
