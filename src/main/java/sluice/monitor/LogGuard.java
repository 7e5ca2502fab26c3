package sluice.monitor;

import io.quarkus.logging.LoggingFilter;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import org.jboss.logmanager.ExtLogRecord;
import sluice.settings.Logins;

/** Keeps cell values and logins out of the log, whichever library writes the line. */
@LoggingFilter(name = "log-guard")
public final class LogGuard implements Filter {
  @Override
  public boolean isLoggable(LogRecord record) {
    if (record instanceof ExtLogRecord line) {
      String text = String.valueOf(line.getFormattedMessage());
      line.setMessage(Logins.hide(text), ExtLogRecord.FormatStyle.NO_FORMAT);
      line.setParameters(null);
    }
    if (record.getThrown() != null) {
      record.setThrown(Trace.of(record.getThrown()));
    }
    return true;
  }
}
