package sluice.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Keeps each upload under its id in a folder, which several nodes may share. */
@Singleton
final class DiskStore implements Store {
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int SWEEP_BATCH = 1000;
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);
  private static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private final Path folder;

  /** Every running node holds a shared lock on this file. */
  private final FileChannel presence;

  DiskStore(@ConfigProperty(name = "sluice.data-dir") Path dataDir) throws IOException {
    folder = Files.createDirectories(dataDir.resolve("files"));
    presence = FileChannel.open(dataDir.resolve("files.lock"), CREATE, READ, WRITE);
    force(dataDir);
  }

  @Override
  public void write(UUID id, InputStream bytes) throws IOException {
    try (FileChannel file = FileChannel.open(path(id), CREATE_NEW, WRITE)) {
      OutputStream out = Channels.newOutputStream(file);
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int count; (count = bytes.readNBytes(buffer, 0, buffer.length)) > 0; ) {
        out.write(buffer, 0, count);
      }
      file.force(true);
    }
    force(folder);
  }

  @Override
  public InputStream open(UUID id) throws IOException {
    return Files.newInputStream(path(id));
  }

  @Override
  public void delete(UUID id) throws IOException {
    Files.deleteIfExists(path(id));
  }

  @Override
  public void sweep(UnaryOperator<List<UUID>> unknown) throws IOException {
    try (FileLock alone = presence.tryLock()) {
      // While another node runs, a fresh file without a row may be its upload in progress.
      Instant before = alone == null ? Instant.now().minus(ABANDONED_AFTER) : Instant.MAX;
      sweep(before, unknown);
    }
    presence.lock(0, Long.MAX_VALUE, true);
  }

  @PreDestroy
  void close() throws IOException {
    presence.close();
  }

  private void sweep(Instant before, UnaryOperator<List<UUID>> unknown) throws IOException {
    List<UUID> batch = new ArrayList<>();
    try (DirectoryStream<Path> files = olderFiles(before)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (ID.matcher(name).matches()) {
          batch.add(UUID.fromString(name));
        }
        if (batch.size() == SWEEP_BATCH) {
          deleteAll(unknown.apply(batch));
          batch.clear();
        }
      }
    }
    deleteAll(unknown.apply(batch));
  }

  private void deleteAll(List<UUID> ids) throws IOException {
    for (UUID id : ids) {
      delete(id);
    }
  }

  private DirectoryStream<Path> olderFiles(Instant before) throws IOException {
    // File.lastModified does not throw for a file that another node has just deleted.
    return Files.newDirectoryStream(
        folder,
        file ->
            Files.isRegularFile(file)
                && Instant.ofEpochMilli(file.toFile().lastModified()).isBefore(before));
  }

  private static void force(Path folder) throws IOException {
    // Windows cannot open a folder, and needs no such step.
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel entries = FileChannel.open(folder, READ)) {
        entries.force(true);
      }
    }
  }

  private Path path(UUID id) {
    return folder.resolve(id.toString());
  }
}
