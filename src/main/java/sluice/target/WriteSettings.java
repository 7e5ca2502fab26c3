package sluice.target;

/**
 * How a connection's operator wants rows to be sent.
 *
 * @param bulk whether the database's bulk path may be used, where it has one
 * @param valuesPerBatch the most cells sent at once by INSERT; an engine's own limit may be lower
 */
public record WriteSettings(boolean bulk, int valuesPerBatch) {
  public static final WriteSettings DEFAULT = new WriteSettings(true, 10_000);
}
