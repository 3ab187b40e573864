package dev.isochron.transfer.compare;

/** What to do where row security or masking hides data from an account. */
public enum OnHiddenData {
  FAIL,
  READ
}
