package dev.biengine.shell.sql;

import dev.biengine.shell.cli.Database;
import dev.biengine.shell.cli.Login;
import dev.biengine.shell.cli.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs statements from the command line, from files, from standard input or at a prompt. */
@Command(name = "sql", description = "Run SQL: at a prompt, or from -e, -f or standard input.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SqlCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DATABASE",
            arity = "0..1",
            description = Database.DESCRIPTION + " Without one, nothing is saved.")
    private @Nullable String name;

    @ArgGroup(multiplicity = "0..*")
    private List<Source> sources = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
    private OutputFormat format = OutputFormat.TABLE;

    @Option(
            names = {"-q", "--quiet"},
            description = "Leave out the footers.")
    private boolean quiet;

    @Option(names = "--create", description = "Create the database if it does not exist.")
    private boolean create;

    @Mixin
    private Login login;

    /** A group, so that texts and files keep their order. */
    private static final class Source {
        @Option(names = "-e", paramLabel = "SQL", description = "Run these statements.")
        @Nullable
        String text;

        @Option(names = "-f", paramLabel = "FILE", description = "Run the statements in this file.")
        @Nullable
        Path file;

        Script read() {
            return file == null ? new Script("-e", Objects.requireNonNull(text)) : Script.read(file);
        }
    }

    @Override
    public Integer call() throws SQLException, IOException {
        Database database = name == null ? Database.IN_MEMORY : Database.named(name);
        if (create) {
            database.requireCreatable();
        } else {
            database.requireExisting("Add --create to make it");
        }
        StatementRunner runner = new StatementRunner(
                spec.commandLine().getOut(), spec.commandLine().getErr(), format, quiet);
        if (sources.isEmpty() && Terminal.isAttached()) {
            Prompt.run(database, login, runner);
            return 0;
        }
        List<Script> scripts = sources.isEmpty()
                ? List.of(Script.read("Standard input", System.in))
                : sources.stream().map(Source::read).toList();
        try (Connection connection = database.connect(login, DriverManager::getConnection)) {
            for (Script script : scripts) {
                runner.run(connection, script, statement -> {});
            }
        }
        return 0;
    }
}
