package sluice.file;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.util.Optional;
import java.util.UUID;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.jspecify.annotations.Nullable;
import sluice.schema.SluiceException;

/**
 * Uploads that take many requests, at any nodes. No lock is held while bytes arrive: the latest
 * request at the right offset becomes the writer, and only the writer's pieces count. So a dead
 * connection shuts nobody out, and two live ones never mix their bytes.
 */
@Singleton
public final class Resumables {
  private final Store store;
  private final Uploads uploads;
  private final Pieces pieces;
  private final ResumableRows rows;

  Resumables(Store store, Uploads uploads, Pieces pieces, ResumableRows rows) {
    this.store = store;
    this.uploads = uploads;
    this.pieces = pieces;
    this.rows = rows;
  }

  private static SluiceException notFound() {
    return new SluiceException(
        "upload-not-found", "There is no such upload, or it has expired. Start a new one.");
  }

  public Resumable create(
      long bytes, @Nullable String name, @Nullable String metadata, @Nullable String owner) {
    uploads.admit(bytes);
    return rows.create(bytes, StoredFile.shown(name), metadata, owner);
  }

  /** Somebody else's upload is not found. */
  public Resumable get(UUID id, @Nullable String owner) {
    return rows.find(id, owner).orElseThrow(Resumables::notFound);
  }

  /**
   * Adds bytes until the channel ends. If it throws, the pieces before the fault still count.
   *
   * @param announced how many bytes the channel will bring, or 0 if that is unknown
   * @param body waits for bytes, but reads none when the sender pauses
   */
  public Resumable append(
      UUID id, @Nullable String owner, long offset, long announced, ReadableByteChannel body)
      throws IOException {
    Resumable upload = get(id, owner);
    if (offset != upload.received()) {
      throw mismatch(upload);
    }
    if (announced > upload.missing()) {
      throw tooLong(upload);
    }
    if (upload.missing() > 0) {
      store.requireRoom(announced);
    }
    UUID writer = UUID.randomUUID();
    SHA256Digest digest = rows.take(id, offset, writer).orElseThrow(() -> mismatch(get(id, owner)));
    Inflow inflow = new Inflow(body, digest);
    while (inflow.hasMore()) {
      if (upload.missing() == 0) {
        throw tooLong(upload);
      }
      UUID object = UUID.randomUUID();
      store.write(object, inflow.nextPiece(upload.missing()));
      Piece piece =
          new Piece(object, upload.received(), offset + inflow.taken() - upload.received());
      if (piece.end() == upload.bytes() && announced == 0 && inflow.hasMore()) {
        store.discard(object);
        throw tooLong(upload);
      }
      // If this throws the piece may count all the same, so it stays.
      Optional<Resumable> grown = rows.add(id, writer, piece, digest);
      if (grown.isEmpty()) {
        store.discard(object);
        throw mismatch(get(id, owner));
      }
      upload = grown.get();
    }
    return upload;
  }

  /** Ends an upload. One that is whole goes with its stored file. */
  public Uploads.Deletion delete(Resumable upload) {
    if (!rows.abandon(upload.id())) {
      return uploads.delete(upload.id());
    }
    pieces.purge(upload.id());
    return Uploads.Deletion.DELETED;
  }

  private static SluiceException mismatch(Resumable upload) {
    return new SluiceException(
        "offset-mismatch",
        "The upload has %d bytes. Go on from that Upload-Offset, with one request at a time."
            .formatted(upload.received()));
  }

  private static SluiceException tooLong(Resumable upload) {
    return new SluiceException(
        "too-large",
        "The body goes past the upload's Upload-Length of %d bytes.".formatted(upload.bytes()));
  }
}
