package sluice.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UploadsTest {
  @Inject Jdbi state;
  private Path dataDir;
  private DiskStore store;
  private Uploads uploads;

  @BeforeEach
  void openFolder() throws IOException {
    dataDir = Files.createTempDirectory(Path.of("target"), "uploads");
    store = new DiskStore(dataDir);
    uploads = new Uploads(store, state);
  }

  @AfterEach
  void closeFolder() throws IOException {
    store.close();
  }

  @Test
  void aKeptFileIsFoundWithItsLengthAndChecksum() throws IOException {
    StoredFile file = keep("abc", "../a\0b.csv");

    assertThat(uploads.find(file.id()))
        .contains(
            new StoredFile(
                file.id(),
                "../a_b.csv",
                3,
                "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
    assertThat(files().resolve(file.id().toString())).hasContent("abc");
  }

  @Test
  void anArrivalThatIsNotKeptLeavesNothing() throws IOException {
    uploads.receive(bytes("abc"), null).close();

    assertThat(files()).isEmptyDirectory();
  }

  @Test
  void aBrokenUploadLeavesNothing() {
    InputStream broken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("reset");
          }
        };

    assertThatIOException()
        .isThrownBy(
            () ->
                uploads.receive(new SequenceInputStream(bytes("a".repeat(200_000)), broken), null));
    assertThat(files()).isEmptyDirectory();
  }

  @Test
  void deletingRemovesRowAndBytes() throws IOException {
    StoredFile file = keep("abc", null);

    assertThat(uploads.delete(file.id())).isEqualTo(Uploads.Deletion.DELETED);
    assertThat(uploads.delete(file.id())).isEqualTo(Uploads.Deletion.NOT_FOUND);
    assertThat(files()).isEmptyDirectory();
  }

  @Test
  void startingSweepsOnlyUploadsThatHaveNoRow() throws IOException {
    StoredFile kept = keep("abc", null);
    Files.writeString(files().resolve(UUID.randomUUID().toString()), "half");
    Files.writeString(files().resolve("notes.txt"), "the operator's");

    uploads.sweep(null);

    assertThat(files().toFile().list())
        .containsExactlyInAnyOrder(kept.id().toString(), "notes.txt");
  }

  private StoredFile keep(String text, String name) throws IOException {
    try (Arrival arrival = uploads.receive(bytes(text), name)) {
      return uploads.keep(arrival, null);
    }
  }

  private Path files() {
    return dataDir.resolve("files");
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }
}
