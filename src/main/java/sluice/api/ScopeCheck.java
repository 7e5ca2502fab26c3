package sluice.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import sluice.catalog.Connections;
import sluice.catalog.Schemas;
import sluice.catalog.Statements;
import sluice.feed.Feeds;
import sluice.job.Jobs;
import sluice.report.Tables;
import sluice.target.TableName;

/**
 * Holds each path parameter against the caller's limits, so that no resource has to. What lies
 * outside them is answered as if it were not there, and a parameter with no rule here is refused.
 */
final class ScopeCheck {
  private final Sights sights;
  private final StoredFiles files;
  private final Schemas schemas;
  private final Statements statements;

  ScopeCheck(Sights sights, StoredFiles files, Schemas schemas, Statements statements) {
    this.sights = sights;
    this.files = files;
    this.schemas = schemas;
    this.statements = statements;
  }

  @ServerRequestFilter(priority = Priorities.USER + 1)
  void check(ResourceInfo operation, ContainerRequestContext routed, RoutingContext request) {
    Caller caller = Caller.of(request);
    if (!caller.scope().limited()) {
      return;
    }
    String collection =
        operation.getResourceClass().getAnnotation(Path.class).value().split("/")[2];
    boolean stores = routed.getMethod().equals(HttpMethod.PUT);
    // In this order, a connection is judged before its table.
    Map<String, String> path = new TreeMap<>();
    routed
        .getUriInfo()
        .getPathParameters()
        .forEach((name, values) -> path.put(name, values.get(0)));
    Scope scope = caller.scope();
    path.forEach(
        (name, value) -> {
          switch (collection + "/" + name) {
            case "connections/connection" -> connection(scope, value);
            case "connections/table" -> table(scope, path.getOrDefault("connection", ""), value);
            case "jobs/id" -> job(caller, Ids.job(value));
            case "files/fileId" -> files.requireOwn(caller, value);
            case "feeds/feed" -> feed(scope, value);
            case "schemas/name" -> schema(scope, RoleCheck.onlyReads(routed), value);
            case "statements/name" -> statement(scope, stores, value);
            // Every caller, with limits or without, finds only its own.
            case "uploads/uploadId" -> {}
            default -> throw scope.refusal("make this request");
          }
        });
  }

  private void connection(Scope scope, String name) {
    if (!sights.connections(scope).contains(name)) {
      throw Connections.notFound(name, sights.connections(scope));
    }
  }

  private void table(Scope scope, String connection, String name) {
    if (scope.limitsTables()
        && !sights.reach(scope, connection).leadsInside(TableName.parse(name))) {
      throw Tables.notFound(connection, name);
    }
  }

  private void job(Caller caller, UUID id) {
    if (!sights.job(caller, id)) {
      throw Jobs.notFound(id);
    }
  }

  private void feed(Scope scope, String name) {
    if (!sights.feed(scope, name)) {
      throw Feeds.notFound(name);
    }
  }

  /** A changed schema could send other callers' files to this one's table. */
  private void schema(Scope scope, boolean reads, String reference) {
    if (!reads) {
      throw scope.refusal("change stored schemas, which all keys share");
    }
    if (!sights.schemas(scope).test(schemas.get(reference))) {
      throw Schemas.notFound(reference);
    }
  }

  private void statement(Scope scope, boolean stores, String name) {
    if (stores && scope.limitsTables()) {
      throw scope.refusal("store SQL, which can touch any table");
    }
    if (statements.find(name).filter(saved -> !scope.has(saved)).isPresent()) {
      throw stores ? scope.refusal("store a statement of this name") : Statements.notFound(name);
    }
  }
}
