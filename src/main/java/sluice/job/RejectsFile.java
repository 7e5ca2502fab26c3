package sluice.job;

import java.io.IOException;
import java.io.OutputStream;

/** The header and a job's rejected records as they were typed, in UTF-8. */
@FunctionalInterface
public interface RejectsFile {

  void writeTo(OutputStream out) throws IOException;
}
