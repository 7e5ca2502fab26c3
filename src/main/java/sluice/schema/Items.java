package sluice.schema;

/** What a list is made of, and what stands between its items. */
public record Items(FieldType type, String delimiter) {}
