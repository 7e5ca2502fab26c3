package sluice.load;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.target.Sql;
import sluice.target.TableName;

/** One of several things that commit together. Making one checks its options. */
public sealed interface Step {
  /** Loads a file into a table. */
  record LoadFile(LoadRequest request, Journal journal) implements Step {
    public LoadFile {
      requireFitOptions(request.options());
    }
  }

  /** Runs a command for each of a file's records. The request's table is only its name. */
  record RunForEach(LoadRequest request, Sql command, Journal journal) implements Step {
    public RunForEach {
      requireFitOptions(request.options());
      Command.requireFit(command, request.options(), request.schema());
    }
  }

  /** Deletes all of a table's rows, but fails rather than change another table's. */
  record DeleteRows(TableName table) implements Step {}

  /** Runs a command once. */
  record RunCommand(Sql command, Map<String, @Nullable String> arguments) implements Step {}

  /** Refuses the options that no step with a file can have. It asks no database. */
  static void requireFitOptions(LoadOptions options) {
    if (options.commit() == Commit.CHUNK) {
      throw LoadOptions.invalid(
          "A step cannot have commit=chunk: the transaction could not take its chunks back.");
    }
    if (options.dryRun()) {
      throw LoadOptions.invalid("dryRun is for the whole transaction, not for one of its steps.");
    }
  }
}
