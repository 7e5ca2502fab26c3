package sluice.schema;

import org.jspecify.annotations.Nullable;

/** Puts a value that is not null into a batch exactly, or says why it cannot. One thread only. */
@FunctionalInterface
interface Converter {
  @Nullable Fault convert(char[] text, int start, int end, Batch batch, int cell);

  default @Nullable Fault convert(String text, Batch batch, int cell) {
    return convert(text.toCharArray(), 0, text.length(), batch, cell);
  }
}
