package sluice.target;

import java.util.List;

/**
 * Columns whose values must be found in a unique key of a table, which may be their own.
 *
 * @param references that table's columns, in the order of {@code columns}
 */
public record ForeignKey(List<String> columns, TableName table, List<String> references) {}
