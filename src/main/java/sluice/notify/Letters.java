package sluice.notify;

import static sluice.notify.Wording.number;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.job.ErrorGroup;
import sluice.job.Event;
import sluice.job.Job;

/** Writes e-mails. They are plain text, so that nothing from a file can be markup. */
@Singleton
final class Letters {
  private static final int COMMONEST = 5;
  // SMTP takes 998 characters a line.
  private static final int LONGEST_LINE = 900;

  private final Wording wording;

  Letters(Wording wording) {
    this.wording = wording;
  }

  Message of(Event event) {
    String headline = Wording.headline(event);
    List<String> lines = new ArrayList<>(List.of(headline, ""));
    if (event instanceof Event.JobEnded ended) {
      describe(ended.job(), lines);
      if (ended.job().rows().rejected() > 0) {
        listErrors(ended.errors().get(), lines);
      }
    } else if (event instanceof Event.FeedFailed failed) {
      add(lines, "Reason", failed.message());
    }
    lines.addAll(List.of("", wording.link(event)));
    StringBuilder body = new StringBuilder();
    lines.forEach(line -> body.append(Wording.line(line, LONGEST_LINE)).append('\n'));
    return new Message(event.id(), "[Sluice] " + headline, body.toString());
  }

  private static void describe(Job job, List<String> lines) {
    add(lines, "Reason", job.failure() == null ? null : job.failure().message());
    add(lines, "Connection", job.connection());
    add(lines, "Started by", job.startedBy());
    add(lines, "Ended", job.finishedAt());
    add(lines, "Rows read", number(job.rows().read()));
    add(lines, job.dryRun() ? "Would load" : "Loaded", number(job.rows().loaded()));
    add(lines, "Rejected", number(job.rows().rejected()));
  }

  private static void listErrors(List<ErrorGroup> groups, List<String> lines) {
    if (!groups.isEmpty()) {
      lines.addAll(List.of("", "Commonest errors:"));
    }
    for (ErrorGroup group : groups.subList(0, Math.min(COMMONEST, groups.size()))) {
      String place = group.column() == null ? "" : " in column " + group.column();
      lines.add("- %s x %s%s".formatted(number(group.count()), group.code().code(), place));
      group.examples().stream().findFirst().ifPresent(first -> lines.add("  " + first.message()));
    }
    if (groups.size() > COMMONEST) {
      lines.add("- and %s more".formatted(number(groups.size() - COMMONEST)));
    }
  }

  private static void add(List<String> lines, String label, @Nullable Object value) {
    if (value != null) {
      lines.add(label + ": " + value);
    }
  }
}
