package sluice.load;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import java.sql.SQLException;
import javax.sql.DataSource;
import sluice.embedded.TestPostgres;

/** Loads in tests use pooled connections too, so that whatever one leaves on them shows. */
final class Pools {
  private Pools() {}

  static DataSource of(TestPostgres database) {
    return of(database.url(), database.username(), database.password());
  }

  static AgroalDataSource of(String url, String username, String password) {
    var settings = new AgroalDataSourceConfigurationSupplier();
    settings
        .connectionPoolConfiguration()
        .maxSize(16)
        .validateOnBorrow(true)
        .connectionValidator(ConnectionValidator.defaultValidator())
        .connectionFactoryConfiguration()
        .jdbcUrl(url)
        .principal(new NamePrincipal(username))
        .credential(new SimplePassword(password));
    try {
      return AgroalDataSource.from(settings);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
