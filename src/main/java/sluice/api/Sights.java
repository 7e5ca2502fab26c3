package sluice.api;

import com.google.common.base.Suppliers;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sluice.catalog.Connections;
import sluice.catalog.Statements;
import sluice.catalog.StoredSchema;
import sluice.feed.Feeds;
import sluice.job.Jobs;
import sluice.job.Sight;
import sluice.schema.Options;
import sluice.schema.SluiceException;
import sluice.target.TableName;
import sluice.target.TargetException;

/** What a caller sees. Its tables depend on the database, which is asked only if it has limits. */
@Singleton
final class Sights {
  private final Connections connections;
  private final Jobs jobs;
  private final Feeds feeds;
  private final Statements statements;

  Sights(Connections connections, Jobs jobs, Feeds feeds, Statements statements) {
    this.connections = connections;
    this.jobs = jobs;
    this.feeds = feeds;
    this.statements = statements;
  }

  List<String> connections(Scope scope) {
    return connections.names().stream().filter(scope::has).toList();
  }

  Reach reach(Scope scope, String connection) {
    return new Reach(scope.tablePatterns(), connections.target(connection));
  }

  /** Takes names in the database's own spelling. */
  Predicate<TableName> tables(Scope scope, String connection) {
    return scope.limitsTables() ? reach(scope, connection)::covers : any -> true;
  }

  /** A schema names no connection, and one without a table is a format that anyone can use. */
  Predicate<StoredSchema> schemas(Scope scope) {
    if (!scope.limitsTables()) {
      return any -> true;
    }
    Supplier<List<Reach>> reaches =
        Suppliers.memoize(
            () -> connections(scope).stream().flatMap(name -> ifUp(scope, name).stream()).toList());
    return schema -> {
      String table = schema.document().path("table").textValue();
      return table == null || reaches.get().stream().anyMatch(spelling(table));
    };
  }

  /** Which table a feed loads is certain only if its options name it. */
  boolean feed(Scope scope, String name) {
    if (!scope.limited()) {
      return true;
    }
    Options options = feeds.options(name);
    String statement = options.text("statement");
    if (statement != null) {
      return statements.find(statement).filter(scope::has).isPresent();
    }
    String connection = feeds.get(name).connection();
    String table = options.text("table");
    return scope.has(connection)
        && (!scope.limitsTables()
            || (table != null && ifUp(scope, connection).filter(spelling(table)).isPresent()));
  }

  /** Null for a caller that sees them all. */
  @Nullable Sight jobs(Caller caller) {
    return caller.scope().limited() ? jobs(caller, connections(caller.scope())) : null;
  }

  /** A caller follows its own jobs without a look at their database. */
  boolean job(Caller caller, UUID id) {
    if (jobs.isIn(jobs(caller, List.of()), id)) {
      return true;
    }
    String connection = jobs.asked(id).connection();
    return connections(caller.scope()).contains(connection)
        && jobs.isIn(jobs(caller, List.of(connection)), id);
  }

  private Sight jobs(Caller caller, List<String> toAsk) {
    Scope scope = caller.scope();
    List<String> allowed = connections(scope);
    if (!scope.limitsTables()) {
      return new Sight(allowed, null);
    }
    List<Sight.Place> own = new ArrayList<>();
    List<Sight.Place> shown = new ArrayList<>();
    List<Sight.Place> hidden = new ArrayList<>();
    for (String connection : allowed) {
      // Its own were judged when it queued them, so a namespace that either side omits will do.
      for (TableName table : scope.tablePatterns()) {
        String omitted = table.namespace() == null ? "*" : null;
        own.add(new Sight.Place(connection, table));
        own.add(new Sight.Place(connection, new TableName(omitted, table.name())));
      }
    }
    for (String connection : toAsk) {
      ifUp(scope, connection)
          .ifPresent(
              reach -> {
                reach.spellings().forEach(name -> shown.add(new Sight.Place(connection, name)));
                reach.lookalikes().forEach(name -> hidden.add(new Sight.Place(connection, name)));
              });
    }
    return new Sight(allowed, new Sight.Tables(caller.name(), own, shown, hidden));
  }

  private static Predicate<Reach> spelling(String table) {
    try {
      TableName name = TableName.parse(table);
      return reach -> reach.spells(name);
    } catch (SluiceException noName) {
      return any -> false;
    }
  }

  /** What cannot be judged stays hidden, and the rest of a list is still shown. */
  private Optional<Reach> ifUp(Scope scope, String connection) {
    try {
      return Optional.of(reach(scope, connection));
    } catch (TargetException down) {
      return Optional.empty();
    }
  }
}
