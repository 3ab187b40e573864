package dev.isochron.cli.verify;

/** What to do where row security or masking hides data from an account. */
public enum OnHiddenData {
  FAIL,
  READ
}
