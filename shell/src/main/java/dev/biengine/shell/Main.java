package dev.biengine.shell;

import dev.biengine.shell.demo.Demo;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code java -jar bi-engine.jar}. */
@Command(
        name = "bi-engine",
        description = "An in-memory vectorized accelerator for the H2 database.",
        subcommands = Demo.class,
        footer = "%nIn a clone, './bi-engine bench --help' describes the benchmarks.")
public final class Main {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main());
    }
}
