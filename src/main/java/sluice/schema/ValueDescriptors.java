package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the values that a descriptor gives for a field: its bounds, enum and categories. */
final class ValueDescriptors {

  private ValueDescriptors() {}

  /** Takes JSON's own value, or a string as the field is written, and answers canonical text. */
  static String read(Descriptor value, Field field) {
    FieldType type = field.type();
    JsonNode node = value.node();
    Syntax syntax = Syntax.of(field);
    if (syntax != null) {
      String text = asCell(node, field);
      if (syntax.parse(text) == null) {
        throw value.fault("must be " + syntax.expected());
      }
      return text;
    }
    Scanner scanner = Scanner.of(type, Spelling.CANONICAL, Zone.UTC);
    if (scanner == null) {
      return type == FieldType.ANY && value.present() ? asCell(node, field) : value.text();
    }
    char[] text = (node.isTextual() ? respelt(node.asText(), field) : node.asText()).toCharArray();
    Fault fault = Converters.wellFormed(type, scanner).check(text, 0, text.length);
    if (fault != null || scanner.rank() == null) {
      throw value.fault("must be a value of the type " + type.code() + example(field));
    }
    return scanner.canonical();
  }

  private static String asCell(JsonNode value, Field field) {
    Items items = field.items();
    if (items != null && value.isArray()) {
      return value
          .valueStream()
          .map(JsonNode::asText)
          .collect(Collectors.joining(items.delimiter()));
    }
    return value.isContainerNode() ? value.toString() : value.asText();
  }

  /** In canonical text if it is written in the field's notation, and otherwise as it is. */
  private static String respelt(String text, Field field) {
    if (field.notation().equals(Notation.NONE)) {
      return text;
    }
    Storage column = Storage.Text.ANY;
    Reading reading = new Survey(1, ValueOptions.DEFAULT).settle(0, field, column, true);
    Batch batch = new Batch(List.of(column));
    batch.reset(1);
    Fault fault =
        CellReader.of(reading, column, ValueOptions.DEFAULT)
            .read(text.toCharArray(), 0, text.length(), false, batch, 0);
    String canonical = fault == null ? batch.text(0) : null;
    return canonical == null ? text : canonical;
  }

  private static String example(Field field) {
    String format = field.notation().format();
    if (format != null) {
      return " in the format " + format;
    }
    return switch (field.type()) {
      case DATE -> ", such as \"2024-12-31\"";
      case TIME -> ", such as \"23:59:00\"";
      case DATETIME -> ", such as \"2024-12-31T23:59:00\"";
      default -> "";
    };
  }
}
