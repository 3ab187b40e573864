package dev.isochron.schema.definition;

/** A schema of another system that is invalid, or has no equal in CDAP. */
public final class UnusableSchemaException extends IllegalArgumentException {
  private final String problem;
  private final String remedy;

  /** Both are whole sentences. */
  public UnusableSchemaException(String problem, String remedy) {
    super(problem + " " + remedy);
    this.problem = problem;
    this.remedy = remedy;
  }

  public String problem() {
    return problem;
  }

  String remedy() {
    return remedy;
  }
}
