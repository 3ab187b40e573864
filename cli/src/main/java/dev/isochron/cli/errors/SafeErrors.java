package dev.isochron.cli.errors;

import dev.isochron.fault.Secrets;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Errors that repeat no secret, even one that was typed in the wrong place. */
public final class SafeErrors {
  private static final Pattern OPTION_NAME = Pattern.compile("--[a-z][a-z-]*(?==|$)|-[A-Za-z]");
  private static final Pattern COMMAND_NAME = Pattern.compile("[a-z]+$");

  private SafeErrors() {}

  /** Takes the place of picocli's handler, which quotes whatever it did not expect. */
  public static int reportUsage(ParameterException failure, String[] arguments) {
    CommandLine command = failure.getCommandLine();
    PrintWriter err = command.getErr();
    err.println(usageMessage(failure, arguments));
    UnmatchedArgumentException.printSuggestions(failure, err);
    if (command.getSubcommands().isEmpty()) {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    } else {
      command.usage(err);
    }
    return command.getCommandSpec().exitCodeOnInvalidInput();
  }

  public static String usageMessage(ParameterException failure, String[] arguments) {
    return failure instanceof UnmatchedArgumentException unmatched
        ? unexpected(unmatched)
        : withoutSecrets(String.valueOf(failure.getMessage()), List.of(arguments));
  }

  private static String unexpected(UnmatchedArgumentException failure) {
    String first = failure.getUnmatched().stream().findFirst().orElse("");
    Matcher option = OPTION_NAME.matcher(first);
    if (option.lookingAt()) {
      return "Unknown option: '" + option.group() + "'";
    }
    boolean wantsCommand = !failure.getCommandLine().getSubcommands().isEmpty();
    return wantsCommand && COMMAND_NAME.matcher(first).matches()
        ? "Unknown command: '" + first + "'"
        : "An argument belongs to no option. It is not shown, since it may be a secret.";
  }

  /** Hides each argument that holds a secret, or just the value that does, after an equals sign. */
  public static String withoutSecrets(String message, List<String> arguments) {
    List<String> secrets = new ArrayList<>();
    for (String argument : arguments) {
      String value = argument.replaceFirst("^--[a-z-]+=", "");
      if (Secrets.appearIn("", argument)) {
        secrets.add(Secrets.appearIn("", value) ? value : argument);
      }
    }
    return Secrets.hide(message, secrets);
  }
}
