package sluice.catalog;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.sql.Driver;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import sluice.target.Target;
import sluice.target.postgres.PostgresTarget;

/** A kind of database: its driver, the driver's properties, and the target that speaks to it. */
record Engine(
    Class<? extends Driver> driver,
    Map<String, String> properties,
    Function<DataSource, Target> target) {

  private static final Pattern MISPLACED_PASSWORD = Pattern.compile("(?i)@|password=");

  /** Picks by the JDBC URL, which no message repeats because it may hold a password. */
  static Engine of(String url, String setting) {
    if (isPostgres(url)) {
      return new Engine(
          org.postgresql.Driver.class, PostgresTarget.DRIVER_PROPERTIES, PostgresTarget::new);
    }
    throw new ConfigurationException(
        setting
            + " must look like jdbc:postgresql://host:5432/database."
            + " The user and the password have settings of their own, .username and .password.");
  }

  /**
   * The driver logs a URL that it cannot parse, and errors quote the host and the database. So the
   * part before the parameters is tried first, alone, and must be free of passwords.
   */
  private static boolean isPostgres(String url) {
    String address = url.split("\\?", 2)[0];
    var driver = new org.postgresql.Driver();
    return !MISPLACED_PASSWORD.matcher(address).find()
        && driver.acceptsURL(address)
        && driver.acceptsURL(url);
  }
}
