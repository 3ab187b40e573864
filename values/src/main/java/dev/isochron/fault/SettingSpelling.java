package dev.isochron.fault;

import javax.annotation.Nullable;

/**
 * How a front end names the engine's settings to its user. A remedy puts a setting from {@link
 * PropertyNames} in braces, as {@code {maxRejects}}, {@code {loadMode=direct}} or {@code {numSplits
 * to 1}}.
 */
@FunctionalInterface
public interface SettingSpelling {
  /** The value is null where the remedy names none. */
  String spell(String setting, @Nullable String value);
}
