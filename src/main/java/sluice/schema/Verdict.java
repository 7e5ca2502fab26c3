package sluice.schema;

import org.jspecify.annotations.Nullable;

/** What a rule makes of a column's shapes. */
record Verdict(FieldType type, Spelling spelling, @Nullable Doubt doubt) {

  /** What a load depends on: a column that is text for good is so whatever the reason. */
  Verdict outcome() {
    boolean forGood =
        type == FieldType.STRING && doubt != null && doubt != Doubt.EMPTY && !doubt.open();
    return forGood ? new Verdict(type, spelling, null) : this;
  }
}
