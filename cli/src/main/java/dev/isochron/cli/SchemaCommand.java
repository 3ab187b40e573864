package dev.isochron.cli;

import picocli.CommandLine.Command;

/** {@code isochron schema}. */
@Command(
    name = "schema",
    description = "Shows and compares schema definitions and tables, and creates tables from them.",
    subcommands = {SchemaShowCommand.class, SchemaDiffCommand.class, SchemaDdlCommand.class})
final class SchemaCommand {}
