package sluice.feed;

import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Keeps a node from being ready until its when-empty feeds have seeded their tables. */
@Readiness
@Singleton
final class SeedCheck implements HealthCheck {
  private final Feeds feeds;

  SeedCheck(Feeds feeds) {
    this.feeds = feeds;
  }

  @Override
  public HealthCheckResponse call() {
    List<String> unseeded = feeds.unseeded();
    var answer = HealthCheckResponse.named("Feeds").status(unseeded.isEmpty());
    unseeded.forEach(feed -> answer.withData(feed, "not seeded yet"));
    return answer.build();
  }
}
