package dev.isochron.cli.verify;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;

/**
 * What to compare, and how much to show.
 *
 * @param key empty for a primary key, or whole rows if there is none
 * @param columns empty for all
 * @param limit the most differences to keep for showing; all are counted
 * @param tempFolder where a private folder is made, and removed again
 */
public record VerifySpec(
    List<String> key,
    List<String> columns,
    List<String> excluded,
    ZoneId wallClockZone,
    OnHiddenData onHiddenData,
    int limit,
    Path tempFolder) {}
