package sluice.load;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sluice.csv.CsvFile;
import sluice.target.NameRules;
import sluice.target.Table;

/** Shows the planner as much of a file as it needs. */
final class Planning {
  private final LoadOptions options;
  private final Planner planner;
  private final CsvFile file;
  private final Workers workers;

  Planning(LoadRequest request, @Nullable Table table, NameRules rules, Workers workers) {
    this.options = request.options();
    this.planner = new Planner(request, table, rules);
    this.file = Load.open(request, table, rules);
    this.workers = workers;
  }

  /** Nothing, if a sample is not enough. The file may yet raise a {@link Contradiction}. */
  Optional<Plan> fromSample() {
    Evidence sample = Evidence.ofSample(file, options.values());
    return planner
        .plan(file.layout(), sample)
        .filter(plan -> sample.whole() || !options.commitsChunks());
  }

  Plan fromWholeFile() {
    CsvFile whole = file.reconsidered();
    Evidence all = Evidence.ofWholeFile(whole, options.values(), workers);
    return planner.plan(whole.layout(), all).orElseThrow();
  }
}
