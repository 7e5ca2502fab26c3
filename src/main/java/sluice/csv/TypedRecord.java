package sluice.csv;

/** A well-formed record that was kept after its chunk: what {@link Chunk} said of it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TypedRecord(long line, long number, byte[] text) {}
