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
  private final Admission admission;

  TransactionResource(
      Intake intake, JobAnswers answers, HttpSettings settings, Admission admission) {
    this.intake = intake;
    this.answers = answers;
    this.settings = settings;
    this.admission = admission;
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
    Caller caller = Caller.of(http);
    Submission checked =
        intake.checkSteps(
            admission.options(caller, request.options()),
            steps.valueStream().map(step -> admission.options(caller, options(step))).toList());
    return answers.to(
        request, intake.accept(admission.job(caller, checked), request.idempotencyKey()));
  }

  private static Map<String, List<String>> options(JsonNode step) {
    var options = new SentOptions(Map.of());
    options.addJson(step);
    return options.all();
  }
}
