package sluice.api;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ResourceInfo;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Refuses an operation that the caller's role does not cover, before its body is read. */
final class RoleCheck {

  @ServerRequestFilter
  void check(ResourceInfo operation, RoutingContext request) {
    Needs needs = operation.getResourceMethod().getAnnotation(Needs.class);
    HttpMethod method = request.request().method();
    Role usual =
        method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD) ? Role.READ : Role.ADMIN;
    Caller.of(request).require(needs == null ? usual : needs.value(), "This request");
  }
}
