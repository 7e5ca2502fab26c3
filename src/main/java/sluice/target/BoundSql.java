package sluice.target;

import com.google.common.collect.Maps;
import java.util.Map;
import sluice.schema.Storage;

/** One statement of SQL, and a value for each {@code :name} in it. Values never enter the text. */
public record BoundSql(String text, Map<String, Value> values) {

  /** The type of each value, by its name. */
  public Map<String, Storage> types() {
    return Maps.transformValues(values, Value::storage);
  }
}
