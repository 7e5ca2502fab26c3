package sluice.monitor;

import jakarta.inject.Singleton;
import java.lang.management.ManagementFactory;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/** Liveness fails only for what a restart cures, which a database's outage is not. */
@Liveness
@Singleton
final class DeadlockCheck implements HealthCheck {
  @Override
  public HealthCheckResponse call() {
    boolean free = ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null;
    return HealthCheckResponse.named("No deadlock").status(free).build();
  }
}
