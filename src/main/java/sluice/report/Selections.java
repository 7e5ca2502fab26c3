package sluice.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sluice.schema.Options;
import sluice.target.Column;
import sluice.target.Operands;
import sluice.target.Output;
import sluice.target.Output.Kind;
import sluice.target.Selection;

/** Works out which columns, groups and order a request for rows asks for. */
record Selections(Request request) {
  private static final Pattern AGGREGATE =
      Pattern.compile("(count|sum|avg|min|max)\\((.*)\\)", Pattern.DOTALL);

  /** Of sorts, and of groups. */
  private static final int MAX_TERMS = 16;

  Selection read() {
    List<Output> summary =
        Stream.concat(
                terms("group").stream().map(request::comparable).map(Output::of),
                request.options().all("aggregate").stream().distinct().map(this::aggregate))
            .toList();
    if (summary.isEmpty()) {
      return new Selection(
          request.columns().stream().map(Output::of).toList(),
          request.conditions(),
          sorts(name -> Output.of(request.comparable(name))),
          false);
    }
    if (!request.options().all("column").isEmpty()) {
      throw Request.refusal("Groups show their group and aggregate columns. Leave out column.");
    }
    return new Selection(summary, request.conditions(), sorts(name -> among(summary, name)), true);
  }

  private Output aggregate(String text) {
    Matcher call = AGGREGATE.matcher(text);
    if (!call.matches()) {
      throw Options.invalid(
          "aggregate",
          text,
          "count(), or count, sum, avg, min or max of a column, as in sum(price)");
    } else if (text.equals("count()")) {
      return Output.rows(text);
    }
    Kind kind = Kind.valueOf(call.group(1).toUpperCase(Locale.ROOT));
    String name = call.group(2);
    Column column =
        kind == Kind.MIN || kind == Kind.MAX ? request.comparable(name) : request.column(name);
    if ((kind == Kind.SUM || kind == Kind.AVG) && !Operands.isNumber(column)) {
      throw Request.refusal("%s needs numbers, but \"%s\" is %s.", text, name, column.nativeType());
    }
    return Output.aggregate(text, kind, column);
  }

  private List<Selection.Sort> sorts(Function<String, Output> outputs) {
    Map<String, Selection.Sort> sorts = new LinkedHashMap<>();
    for (String text : terms("sort")) {
      String[] parts = text.split("\\.", 2);
      if (parts.length < 2 || !parts[0].matches("asc|desc")) {
        throw Options.invalid("sort", text, "asc. or desc. and a column, as in desc.price");
      }
      var sort = new Selection.Sort(outputs.apply(parts[1]), parts[0].equals("desc"));
      if (sorts.put(parts[1], sort) != null) {
        throw Request.refusal("\"%s\" is sorted both ways. Keep one.", parts[1]);
      }
    }
    return List.copyOf(sorts.values());
  }

  private static Output among(List<Output> outputs, String name) {
    return outputs.stream()
        .filter(output -> output.result().name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Request.refusal(
                    "Groups are sorted by what they show. Add \"%s\" as a group or an aggregate.",
                    name));
  }

  private List<String> terms(String option) {
    List<String> terms = request.options().all(option).stream().distinct().toList();
    if (terms.size() > MAX_TERMS) {
      throw Request.refusal("The option %s can be given at most %d times.", option, MAX_TERMS);
    }
    return terms;
  }
}
