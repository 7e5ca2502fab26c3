package sluice.target;

/** How much of a job is committed: so many chunks, and whether that is all of it. */
public record Checkpoint(int chunks, boolean finished) {}
