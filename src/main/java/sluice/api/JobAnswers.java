package sluice.api;

import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.RestResponse.ResponseBuilder;
import sluice.job.Job;
import sluice.job.Jobs;

/** Answers a request that has queued a job, at once or after the wait that it asks for. */
@Singleton
final class JobAnswers {
  private final Jobs jobs;

  JobAnswers(Jobs jobs) {
    this.jobs = jobs;
  }

  CompletionStage<RestResponse<Job>> to(JobRequest request, Job accepted) {
    Duration wait = request.waitTime();
    if (wait.isZero()) {
      return CompletableFuture.completedStage(answer(202, accepted));
    }
    return jobs.await(accepted.id(), wait)
        .thenApply(
            job -> answer(!job.state().ended() ? 202 : job.state().loaded() ? 200 : 422, job))
        // The job exists. An error now would make the caller send it a second time.
        .exceptionally(failure -> answer(202, accepted));
  }

  private static RestResponse<Job> answer(int status, Job job) {
    return ResponseBuilder.<Job>create(status)
        .entity(job)
        .header(HttpHeaders.LOCATION, job.links().self())
        .build();
  }
}
