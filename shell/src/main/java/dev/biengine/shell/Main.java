package dev.biengine.shell;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.demo.Demo;
import dev.biengine.shell.load.Load;
import dev.biengine.shell.serve.Serve;
import dev.biengine.shell.sql.SqlCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.h2.message.DbException;
import org.h2.mvstore.MVStoreException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code java -jar bi-engine.jar}. */
@Command(
        name = "bi-engine",
        description = "An in-memory vectorized accelerator for the H2 database.",
        subcommands = {Demo.class, SqlCommand.class, Load.class, Serve.class},
        footer = "%nIn a clone, './bi-engine bench --help' describes the benchmarks.")
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        // Not System.out, which would hide a full disk or a closed pipe.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(commandLine().setOut(out).setErr(err).execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((exception, command, parsed) -> {
                    if (!isExplained(exception)) {
                        throw exception;
                    }
                    command.getErr().println("Error: " + exception.getMessage());
                    return 1;
                });
    }

    /** H2's internal exceptions come from a load, as when the disk is full. */
    private static boolean isExplained(Exception exception) {
        return exception instanceof UserError
                || exception instanceof SQLException
                || exception instanceof DbException
                || exception instanceof MVStoreException;
    }
}
