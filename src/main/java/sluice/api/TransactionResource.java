package sluice.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestResponse;
import sluice.job.Intake;
import sluice.job.Job;
import sluice.job.Submission;
import sluice.schema.SluiceException;

/** Several steps as one job. */
@Path("/v1/transactions")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Transactions")
@Blocking
public final class TransactionResource {
  private final Intake intake;
  private final JobAnswers answers;
  private final HttpSettings settings;

  TransactionResource(Intake intake, JobAnswers answers, HttpSettings settings) {
    this.intake = intake;
    this.answers = answers;
    this.settings = settings;
  }

  @POST
  @Needs(Role.LOAD)
  @TakesJobOptions
  @Operation(
      summary = "Run several steps as one",
      description =
          "Starts a job whose steps run in order on one connection, and commit all or none.")
  @Parameter(name = "wait", in = ParameterIn.QUERY)
  @Parameter(name = "Prefer", in = ParameterIn.HEADER)
  @Parameter(name = "Idempotency-Key", in = ParameterIn.HEADER)
  @APIResponse(responseCode = "200", ref = "JobLoaded")
  @APIResponse(responseCode = "202", ref = "JobAccepted")
  @APIResponse(responseCode = "422", ref = "JobFailed")
  public CompletionStage<RestResponse<Job>> startTransaction(
      @Context RoutingContext http, @RequestBody(ref = "Transaction") InputStream body)
      throws IOException {
    var request = new JobRequest(http.request(), body, settings);

    JsonNode steps = request.readJsonBut("steps");
    if (!steps.isArray() || !steps.valueStream().allMatch(JsonNode::isObject)) {
      throw new SluiceException(
          "invalid-option",
          "The body needs steps, a list of objects such as [{\"deleteRows\": \"orders\"}].");
    }
    Submission checked =
        intake.checkSteps(
            request.options(), steps.valueStream().map(TransactionResource::options).toList());
    return answers.to(
        request, intake.accept(Caller.of(http).starts(checked), request.idempotencyKey()));
  }

  private static Map<String, List<String>> options(JsonNode step) {
    var options = new SentOptions(Map.of());
    options.addJson(step);
    return options.all();
  }
}
