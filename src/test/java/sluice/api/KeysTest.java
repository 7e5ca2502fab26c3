package sluice.api;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.api.Api.assertProblem;
import static sluice.api.Api.request;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(KeysTest.Keys.class)
class KeysTest {
  private static final String SUFFIX = "-0123456789abcdef";
  private static final String ID = "0194f3c2-7b1e-7c55-9d0a-52f1a6c0e7aa";

  /** One key for each role, named after it. */
  public static final class Keys implements QuarkusTestProfile {
    @Override
    public Map<String, String> getConfigOverrides() {
      Map<String, String> settings = new HashMap<>();
      for (String role : List.of("read", "load", "admin")) {
        settings.put("sluice.keys." + role + ".secret", role + SUFFIX);
        settings.put("sluice.keys." + role + ".role", role);
      }
      return settings;
    }
  }

  private static RequestSpecification as(String role) {
    return request().header("Authorization", "Bearer " + role + SUFFIX);
  }

  private static RequestSpecification json(String role, String body) {
    return as(role).contentType("application/json").body(body.replace('`', '"'));
  }

  private static Response load(String role, String options) {
    return as(role)
        .contentType("text/csv")
        .body("n\n1\n".getBytes(StandardCharsets.UTF_8))
        .post("/v1/jobs?wait=60&" + options);
  }

  /** The operations of the whole OpenAPI document that give this key this status. */
  private static List<String> answering(String role, int status) {
    List<String> found = new ArrayList<>();
    operations()
        .forEach(
            operation -> {
              String[] parts = operation.replaceAll("\\{\\w+}", ID).split(" ");
              if (as(role).request(parts[0], parts[1]).statusCode() == status) {
                found.add(operation);
              }
            });
    return found;
  }

  private static List<String> operations() {
    Map<String, Map<String, Object>> paths =
        as("read").get("/q/openapi?format=json").jsonPath().getMap("paths");
    List<String> all = new ArrayList<>();
    paths.forEach(
        (path, methods) ->
            methods.keySet().forEach(m -> all.add(m.toUpperCase(Locale.ROOT) + " " + path)));
    return all;
  }

  @Test
  void everythingButHealthNeedsAKey() {
    assertThat(answering("nobody", 401)).hasSizeGreaterThan(30).isEqualTo(operations());
    for (String path : List.of("/", "/q/openapi", "/q/swagger-ui/", "/q/health/../../v1/jobs")) {
      assertProblem(request().get(path), 401, "unauthorized", "Bearer");
    }
    request().get("/q/health/ready").then().statusCode(200);
  }

  @Test
  void aBrowserSendsItsKeyAsThePassword() {
    assertThat(request().get("/").header("WWW-Authenticate")).startsWith("Basic");
    request().auth().preemptive().basic("any", "read" + SUFFIX).get("/").then().statusCode(200);
    request().auth().preemptive().basic("read" + SUFFIX, "x").get("/").then().statusCode(401);
  }

  @Test
  void eachRoleIsRefusedJustWhatIsAboveIt() {
    List<String> writing = new ArrayList<>(operations());
    writing.removeIf(o -> o.matches("GET .*|.*/preview|.*/statements/.*/run"));
    assertThat(answering("read", 403)).isEqualTo(writing);
    writing.removeIf(o -> !o.matches("\\w+ /v1/(schemas|statements|connections)/.*"));
    assertThat(answering("load", 403)).hasSize(7).isEqualTo(writing);
    assertThat(answering("admin", 403)).isEmpty();
  }

  @Test
  void anAdminStoresStatementsAndOthersOnlyRunThem() {
    assertThat(load("load", "table=said").path("startedBy").toString()).isEqualTo("key:load");
    String query = "{`sql`: `select count(*) from said`}";
    assertProblem(json("load", query).put("/v1/statements/q"), 403, "forbidden", "admin");
    json("admin", query).put("/v1/statements/q").then().statusCode(201);
    json("admin", "{`kind`: `command`, `sql`: `update said set n = 2`}")
        .put("/v1/statements/c")
        .then()
        .statusCode(201);

    assertThat(as("read").get("/v1/statements/q/run?format=value").asString()).contains("\"1\"");
    assertProblem(json("read", "{}").post("/v1/statements/c/run"), 403, "forbidden", "load");
    assertThat(json("load", "{}").post("/v1/statements/c/run").<Integer>path("affected")).isOne();
  }

  @Test
  void onlyAnAdminReplacesRowsByAnyWay() {
    load("load", "table=kept").then().statusCode(200);
    Response again = load("load", "table=kept");
    String file = again.path("file.id");
    List<Response> refused =
        List.of(
            load("load", "table=kept&mode=replace"),
            json("load", "{`mode`: `replace`}").post(again.path("links.self") + "/retry"),
            json("load", "{`steps`: [{`deleteRows`: `kept`}]}").post("/v1/transactions"),
            json(
                    "load",
                    "{`steps`: [{`fileId`: `" + file + "`, `table`: `kept`, `mode`: `replace`}]}")
                .post("/v1/transactions"));

    refused.forEach(answer -> assertProblem(answer, 403, "forbidden", "Replacing"));
    load("admin", "table=kept&mode=replace").then().statusCode(200);
  }
}
