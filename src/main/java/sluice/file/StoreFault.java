package sluice.file;

import org.jboss.logging.Logger;
import sluice.schema.SluiceException;

/** The store is full or out of reach. It is not the file's fault, and may well pass. */
public final class StoreFault extends SluiceException {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = Logger.getLogger(StoreFault.class);

  private StoreFault(String code, String message) {
    super(code, message);
  }

  static StoreFault full() {
    return new StoreFault(
        "disk-full",
        "Sluice's disk has no room for this file beside the reserve in sluice.files.min-free."
            + " Delete stored files or free some space, and try again.");
  }

  /** Only the log has the cause, which names folders and hosts. */
  static StoreFault unavailable(Exception cause) {
    LOG.warnf("The file store failed: %s", cause.toString());
    return new StoreFault(
        "store-unavailable", "Sluice's file store failed; its log says why. Try again shortly.");
  }
}
