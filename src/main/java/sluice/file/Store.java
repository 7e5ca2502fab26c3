package sluice.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Where the bytes of uploads are. What a method has stored is durable when it returns. */
interface Store {

  void write(UUID id, InputStream bytes) throws IOException;

  InputStream open(UUID id) throws IOException;

  /** Does nothing if there is no such file. */
  void delete(UUID id) throws IOException;

  /**
   * Deletes what a crash left behind. It is called once, before this node takes any upload.
   *
   * @param unknown picks from some ids those that have no row
   */
  void sweep(UnaryOperator<List<UUID>> unknown) throws IOException;
}
