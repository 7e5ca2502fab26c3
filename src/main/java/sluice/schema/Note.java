package sluice.schema;

/** A decision that Sluice took and the caller did not. */
public record Note(String code, String message) {}
