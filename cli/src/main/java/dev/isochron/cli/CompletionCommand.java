package dev.isochron.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** {@code isochron completion}. */
@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in bash and zsh.")
final class CompletionCommand implements Runnable {
  @ParentCommand private Main main;

  @Override
  public void run() {
    main.output().out().println(AutoComplete.bash("isochron", main.commandLine("")));
  }
}
