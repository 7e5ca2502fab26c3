package sluice.schema;

import org.jspecify.annotations.Nullable;

/** One demand on a cell that is not null. */
@FunctionalInterface
interface Check {
  @Nullable Fault check(char[] text, int start, int end);

  /** Converts, and then checks what was converted. */
  default Converter after(Converter converter) {
    return (text, start, end, batch, cell) -> {
      Fault fault = converter.convert(text, start, end, batch, cell);
      return fault == null ? check(text, start, end) : fault;
    };
  }
}
