package sluice.load;

/** The file has disproved a plan that was made from a sample of it. */
final class Contradiction extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Contradiction() {
    super("The file contradicts its plan", null, true, false);
  }
}
