package dev.isochron.dataset.store;

/** What a run does with a partition that earlier runs have written. */
public enum OnExisting {
  FAIL,
  REPLACE,
  APPEND
}
