package sluice.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;
import sluice.catalog.Connections;
import sluice.report.Tables;
import sluice.target.TableName;

/** The named connections and what they hold. No answer says where a database is. */
@Path("/v1/connections")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Tables")
public final class ConnectionResource {
  private final Connections connections;
  private final Tables tables;
  private final Sights sights;

  /** A connection in the list. */
  public record ConnectionEntry(String name, ConnectionLinks links) {}

  /** A connection that has answered. */
  public record ConnectionStatus(String name, String product, ConnectionLinks links) {}

  /** Where to go from a connection. */
  public record ConnectionLinks(String self, String tables) {
    static ConnectionLinks of(String name) {
      return new ConnectionLinks(Links.connection(name), Links.connection(name) + "/tables");
    }
  }

  /** A table in the list. */
  public record TableEntry(@Nullable String namespace, String name, TableLinks links) {}

  ConnectionResource(Connections connections, Tables tables, Sights sights) {
    this.connections = connections;
    this.tables = tables;
    this.sights = sights;
  }

  @GET
  @Operation(
      summary = "List connections",
      description = "Those in the settings, whether or not their databases are up.")
  public Listing<ConnectionEntry> listConnections(
      @BeanParam Paging paging, @Context RoutingContext http) {
    return paging
        .byPosition(sights.connections(Scope.of(http)))
        .map(name -> new ConnectionEntry(name, ConnectionLinks.of(name)));
  }

  @GET
  @Path("{connection}")
  @Operation(
      summary = "Try a connection",
      description = "Asks the database for its version, and answers 502 or 503 if that fails.")
  public ConnectionStatus getConnection(@RestPath String connection) {
    String product = connections.target(connection).product();
    return new ConnectionStatus(connection, product, ConnectionLinks.of(connection));
  }

  @GET
  @Path("{connection}/tables")
  @Operation(summary = "List tables", description = "The tables and views, by name.")
  public Listing<TableEntry> listTables(
      @RestPath String connection, @BeanParam Paging paging, @Context RoutingContext http) {
    Predicate<TableName> shown = sights.tables(Scope.of(http), connection);
    return paging
        .byKey((after, limit) -> tables.list(connection, shown, after, limit), TableName::toString)
        .map(t -> new TableEntry(t.namespace(), t.name(), TableLinks.of(connection, t)));
  }
}
