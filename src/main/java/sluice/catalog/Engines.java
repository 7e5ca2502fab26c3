package sluice.catalog;

import static java.util.stream.Collectors.joining;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import sluice.target.jdbc.AnyJdbc;
import sluice.target.mariadb.MariaDb;
import sluice.target.postgres.Postgres;
import sluice.target.sql.Engine;
import sluice.target.sqlite.Sqlite;
import sluice.target.sqlserver.SqlServer;

/**
 * Picks a connection's engine by its JDBC URL: one of Sluice's own, else any driver in a folder.
 */
final class Engines {
  private static final List<Engine> OWN =
      List.of(
          Postgres.ENGINE, SqlServer.ENGINE, MariaDb.ENGINE, MariaDb.MYSQL_ENGINE, Sqlite.ENGINE);

  private final Path folder;
  private final ClassLoader drivers;

  Engines(Path folder) {
    this.folder = folder;
    File[] jars = folder.toFile().listFiles((dir, name) -> name.endsWith(".jar"));
    URL[] urls =
        Arrays.stream(Objects.requireNonNullElse(jars, new File[0]))
            .sorted()
            .map(Engines::url)
            .toArray(URL[]::new);
    // Without Sluice's own classes for a parent, a driver gets the libraries that it came with.
    this.drivers = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  private static URL url(File jar) {
    try {
      return jar.toURI().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** No message repeats the URL, because it may hold a password. */
  Engine of(String url, String setting) {
    return OWN.stream()
        .filter(engine -> engine.claims(url))
        .findFirst()
        .or(() -> dropped(url))
        .orElseThrow(
            () ->
                new ConfigurationException(
                    "%s must look like %s; or put its database's JDBC driver in %s."
                        .formatted(
                            setting,
                            OWN.stream().map(Engine::example).collect(joining(" or ")),
                            folder.toAbsolutePath().normalize())));
  }

  private Optional<Engine> dropped(String url) {
    for (Driver driver : ServiceLoader.load(Driver.class, drivers)) {
      try {
        if (driver.acceptsURL(url)) {
          return Optional.of(AnyJdbc.engine(driver));
        }
      } catch (SQLException notThisOne) {
        // Its message might quote the URL.
      }
    }
    return Optional.empty();
  }
}
