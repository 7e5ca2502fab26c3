package sluice.catalog;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.sql.SQLException;
import java.time.Duration;
import sluice.target.Target;

/** One connection's sessions and the target on top of them. No session opens before it is used. */
record Pool(AgroalDataSource sessions, Target target) {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(5);
  private static final int VALIDATION_SECONDS = 5;

  /** A load holds a transaction, parallel writers and a session that ends earlier attempts. */
  private static final int SMALLEST = 8;

  static Pool open(String name, ConnectionSettings.Connection settings) {
    String prefix = "sluice.connections." + name;
    Engine engine = Engine.of(settings.url(), prefix + ".url");
    if (settings.poolSize() < SMALLEST) {
      throw new ConfigurationException(prefix + ".pool-size must be at least " + SMALLEST + ".");
    }
    var configuration = new AgroalDataSourceConfigurationSupplier();
    var factory =
        configuration
            .connectionPoolConfiguration()
            .maxSize(settings.poolSize())
            .acquisitionTimeout(LONGEST_WAIT)
            .reapTimeout(LONGEST_IDLE)
            // Sessions die when the server restarts, and when a cancelled job aborts them.
            .validateOnBorrow(true)
            .connectionValidator(
                ConnectionValidator.defaultValidatorWithTimeout(VALIDATION_SECONDS))
            .connectionFactoryConfiguration()
            .connectionProviderClass(engine.driver())
            .jdbcUrl(settings.url());
    engine.properties().forEach(factory::jdbcProperty);
    settings.username().map(NamePrincipal::new).ifPresent(factory::principal);
    settings.password().map(SimplePassword::new).ifPresent(factory::credential);
    try {
      AgroalDataSource sessions = AgroalDataSource.from(configuration);
      return new Pool(sessions, engine.target().apply(sessions));
    } catch (SQLException e) {
      throw new IllegalStateException("No pool could be made for " + prefix, e);
    }
  }
}
