package sluice.schema;

import java.util.Collection;

/** What one cell is evidence of. A column's reading depends only on the shapes that it has. */
public enum Shape {
  BOOLEAN,
  /** Within 64 bits. */
  INTEGER,
  DECIMAL,
  DATE,
  TIME,
  LOCAL_DATETIME,
  ZONED_DATETIME,
  /** A datetime with an offset that is too fine, too remote or too doubtful to infer. */
  ZONED_TEXT,
  TEXT;

  /** Sets of shapes are bits wherever they are touched for each cell. */
  int bit() {
    return 1 << ordinal();
  }

  static int bits(Collection<Shape> shapes) {
    return shapes.stream().mapToInt(Shape::bit).reduce(0, (a, b) -> a | b);
  }
}
