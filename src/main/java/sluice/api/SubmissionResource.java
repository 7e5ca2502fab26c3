package sluice.api;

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
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import sluice.job.Intake;
import sluice.job.Job;

/** The three ways to start a job. Reading the body takes a thread; waiting for the job does not. */
@Path("/v1/jobs")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = SubmissionResource.TAG)
@Blocking
public final class SubmissionResource {
  static final String TAG = "Load";

  private final Receiver receiver;
  private final Intake intake;
  private final JobAnswers answers;
  private final HttpSettings settings;
  private final Admission admission;

  SubmissionResource(
      Receiver receiver,
      Intake intake,
      JobAnswers answers,
      HttpSettings settings,
      Admission admission) {
    this.receiver = receiver;
    this.intake = intake;
    this.answers = answers;
    this.settings = settings;
    this.admission = admission;
  }

  @POST
  @Needs(Role.LOAD)
  @TakesJobOptions
  @Operation(
      summary = "Load a CSV file",
      description =
          "Stores the file and starts a job. Options can also be sent as form fields. With `query`"
              + " in place of a file, the job copies the rows of a saved query.")
  public CompletionStage<RestResponse<Job>> loadFile(
      @Context RoutingContext http, @RequestBody(ref = "Upload") InputStream body)
      throws IOException {
    var request = new JobRequest(http.request(), body, settings);
    Job job = receiver.receive(Caller.of(http), request, intake::check);
    return answers.to(request, job);
  }

  @POST
  @Needs(Role.LOAD)
  @Path("{id}/rejects")
  @TakesJobOptions
  @Operation(
      summary = "Load a job's rejects, once fixed",
      description = "Starts a new job with the same table, schema and mapping. It never replaces.")
  public CompletionStage<RestResponse<Job>> loadRejects(
      @RestPath String id,
      @Context RoutingContext http,
      @RequestBody(ref = "Upload") InputStream body)
      throws IOException {
    UUID original = Ids.job(id);
    var request = new JobRequest(http.request(), body, settings);
    Job job =
        receiver.receive(
            Caller.of(http), request, (options, name) -> intake.checkRejects(original, options));
    return answers.to(request, job);
  }

  @POST
  @Needs(Role.LOAD)
  @Path("{id}/retry")
  @TakesJobOptions
  @Operation(
      summary = "Retry a failed, cancelled or dry-run job",
      description = "Uses the stored file with any changed options. No row is loaded twice.")
  public CompletionStage<RestResponse<Job>> retryJob(
      @RestPath String id,
      @Context RoutingContext http,
      @RequestBody(ref = "ChangedOptions") InputStream body)
      throws IOException {
    var request = new JobRequest(http.request(), body, settings);
    request.readOptions();
    Caller caller = Caller.of(http);
    admission.retry(caller, Ids.job(id));
    Map<String, List<String>> changes = admission.options(caller, request.options());
    return answers.to(
        request, intake.retry(Ids.job(id), changes, job -> admission.job(caller, job)));
  }
}
