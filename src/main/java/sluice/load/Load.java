package sluice.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import sluice.csv.CsvFile;
import sluice.csv.DialectOptions;
import sluice.target.Attempt;
import sluice.target.Checkpoint;
import sluice.target.FatalRefusal;
import sluice.target.NameRules;
import sluice.target.Session;
import sluice.target.Table;
import sluice.target.Target;
import sluice.target.TargetException;

/** One attempt at a job: claims it in the target's ledger, plans it, and loads what is missing. */
public final class Load {
  /** What a load of a large file may keep in the heap: its window of chunks and their errors. */
  public static final long HEAP_BYTES = 12L * Pipeline.WINDOW << 20;

  private final Target target;
  private final LoadRequest request;
  private final Journal journal;
  private final Workers workers;
  private final Session session;
  private final Casualties casualties = new Casualties();

  /** The executor must have a thread for every task, since they wait for each other. */
  public Load(Target target, LoadRequest request, Journal journal, Executor workers) {
    this.target = target;
    this.request = request;
    this.journal = journal;
    this.workers = new Workers(workers);
    this.session = target.open(new Attempt(request.job(), request.attempt()));
  }

  /** Finds out for good what a job has committed, and clears away what its attempts left. */
  public static Outcome settle(Target target, UUID job, int attempt) {
    try (Session session = target.open(new Attempt(job, attempt))) {
      Checkpoint committed = session.claim();
      return committed.finished()
          ? new Outcome.Loaded()
          : new Outcome.Unfinished(committed.chunks());
    }
  }

  /** Returns once the whole file is committed, by whichever attempt, or a dry run is through. */
  @SuppressWarnings("try")
  public void run() {
    try (session;
        LockWatch watch = new LockWatch(session, journal, workers.executor())) {
      while (true) {
        try {
          loadTheRest(session.claim());
          return;
        } catch (FatalRefusal e) {
          if (!casualties.bearable()) {
            throw e;
          }
        }
      }
    } catch (RuntimeException e) {
      throw unlessUntidy(e);
    }
  }

  private void loadTheRest(Checkpoint committed) {
    if (committed.finished()) {
      return;
    }
    journal.rewind(committed.chunks());
    if (committed.chunks() == 0) {
      start();
    } else {
      Plan plan = Objects.requireNonNull(journal.plan(), "the plan of the committed chunks");
      loadInOrder(new Run(request, plan, journal, workers, committed.chunks()));
    }
  }

  /** A staging table that could not be dropped for now is a reason for another attempt. */
  private static RuntimeException unlessUntidy(RuntimeException failure) {
    return Arrays.stream(failure.getSuppressed())
        .filter(e -> e instanceof TargetException fault && fault.isTransient())
        .map(RuntimeException.class::cast)
        .findFirst()
        .orElse(failure);
  }

  /** Makes {@link #run} throw soon, unless its commit wins. From any thread. */
  public void stop() {
    workers.stop();
    session.abort();
  }

  /**
   * A plan from a sample is nearly always right, and is verified while loading. What is committed
   * cannot be taken back, so a load that commits chunks reads the whole file first.
   */
  private void start() {
    Table table = session.describe(request.table()).orElse(null);
    Planner planner = new Planner(request, table, target.nameRules());
    CsvFile file = open(request, table, target.nameRules());
    LoadOptions options = request.options();
    try {
      Evidence sample = Evidence.ofSample(file, options.values());
      Optional<Plan> plan = planner.plan(file.layout(), sample);
      if (plan.isPresent() && (sample.whole() || !options.commitsChunks())) {
        load(plan.get());
        return;
      }
    } catch (Contradiction e) {
      if (e.getSuppressed().length > 0) {
        throw e;
      }
      journal.rewind(0);
    }
    file = file.reconsidered();
    Evidence all = Evidence.ofWholeFile(file, options.values(), workers);
    load(planner.plan(file.layout(), all).orElseThrow());
  }

  /** Settles the file's layout from its head, helped by the names that its columns may have. */
  static CsvFile open(LoadRequest request, @Nullable Table table, NameRules rules) {
    List<String> names = new ArrayList<>(request.options().mapping().keySet());
    new Slots(request.schema(), table, rules).all().forEach(slot -> names.addAll(slot.aliases()));
    Plan original = request.rejectsOf();
    DialectOptions dialect = request.options().dialect();
    return CsvFile.open(
        request.file().source(),
        original == null ? dialect : dialect.forRejectsOf(original.layout()),
        names);
  }

  private void load(Plan planned) {
    Plan plan = planned.linked(session::describe);
    journal.planned(plan);
    if (StagedLoad.suits(request, plan, target.nameRules().maxColumns())) {
      if (new StagedLoad(new Run(request, plan, journal, workers, 0), session).load()) {
        return;
      }
      journal.rewind(0);
    }
    loadInOrder(new Run(request, plan, journal, workers, 0));
  }

  private void loadInOrder(Run run) {
    try (OrderedLoad load = new OrderedLoad(run, session, casualties)) {
      load.load();
    }
  }
}
