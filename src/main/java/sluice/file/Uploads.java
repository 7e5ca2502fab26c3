package sluice.file;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.CountingInputStream;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Receives, finds and deletes uploads. A file's bytes are durable before it has a row. */
@Singleton
public final class Uploads {
  private static final String FOREIGN_KEY_VIOLATION = "23503";

  private final Store store;
  private final Jdbi state;

  /** What came of asking to delete a file. */
  public enum Deletion {
    DELETED,
    NOT_FOUND,
    /** An unfinished job needs it. */
    IN_USE
  }

  Uploads(Store store, Jdbi state) {
    this.store = store;
    this.state = state;
  }

  /** Stores a stream to its end, and leaves nothing if it breaks. It does not close the stream. */
  public Arrival receive(InputStream body, @Nullable String name) throws IOException {
    UUID id = UUID.randomUUID();
    CountingInputStream counted = new CountingInputStream(body);
    HashingInputStream hashed = new HashingInputStream(Hashing.sha256(), counted);
    try {
      store.write(id, hashed);
    } catch (IOException | RuntimeException | Error e) {
      try {
        store.delete(id);
      } catch (IOException undeleted) {
        e.addSuppressed(undeleted);
      }
      throw e;
    }
    // PostgreSQL's text cannot hold NUL, and the other control characters would forge log lines.
    String shown = name == null ? null : name.replaceAll("\\p{Cc}", "_");
    return new Arrival(
        store, new StoredFile(id, shown, counted.getCount(), hashed.hash().toString()));
  }

  /** Keeps a file that comes without a job. */
  public StoredFile keep(Arrival arrival, @Nullable String owner) {
    state.useTransaction(transaction -> arrival.keep(transaction, owner));
    return arrival.file();
  }

  public Optional<StoredFile> find(UUID id) {
    return state.withHandle(
        handle ->
            handle
                .select("select name, bytes, sha256 from stored_file where id = ?", id)
                .map(
                    (row, context) ->
                        new StoredFile(id, row.getString(1), row.getLong(2), row.getString(3)))
                .findOne());
  }

  public boolean belongsTo(UUID id, @Nullable String owner) {
    return state.withHandle(
        handle ->
            handle
                .select(
                    "select exists (select from stored_file where id = ? and owner = ?)", id, owner)
                .mapTo(Boolean.class)
                .one());
  }

  public InputStream open(StoredFile file) throws IOException {
    return store.open(file.id());
  }

  public Deletion delete(UUID id) {
    try {
      if (state.withHandle(h -> h.execute("delete from stored_file where id = ?", id)) == 0) {
        return Deletion.NOT_FOUND;
      }
      store.delete(id);
      return Deletion.DELETED;
    } catch (JdbiException e) {
      if (e.getCause() instanceof SQLException sql
          && FOREIGN_KEY_VIOLATION.equals(sql.getSQLState())) {
        return Deletion.IN_USE;
      }
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void sweep(@Observes StartupEvent start) throws IOException {
    store.sweep(this::withoutRow);
  }

  private List<UUID> withoutRow(List<UUID> ids) {
    return state.withHandle(
        handle ->
            handle
                .createQuery(
                    """
                    select found from unnest(:ids) found
                    where not exists (select from stored_file where id = found)
                    """)
                .bindArray("ids", UUID.class, ids)
                .mapTo(UUID.class)
                .list());
  }
}
