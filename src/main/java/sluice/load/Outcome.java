package sluice.load;

/** What the target's ledger proves about a job, once no earlier attempt can write any more. */
public sealed interface Outcome {

  /** The whole file is committed, or for a dry run would be. */
  record Loaded() implements Outcome {}

  /** So many chunks are committed, and the rest of the file is not. */
  record Unfinished(int committedChunks) implements Outcome {}
}
