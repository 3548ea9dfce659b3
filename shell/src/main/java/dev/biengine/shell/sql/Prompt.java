package dev.biengine.shell.sql;

import dev.biengine.shell.cli.Database;
import dev.biengine.shell.cli.Login;
import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.impl.LineReaderImpl;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.CommandHandler;
import sqlline.Commands;
import sqlline.DispatchCallback;
import sqlline.EmbeddedSqlLine;
import sqlline.SqlLine;

/** The interactive shell. SQLLine edits lines, completes them and keeps their history; we cut and run the SQL. */
final class Prompt extends EmbeddedSqlLine {
    /** SQLLine's other commands change the connection, or cut SQL by its own rules. */
    private static final Set<String> FROM_SQLLINE = Set.of(
            "history",
            "schemas",
            "columns",
            "describe",
            "indexes",
            "primarykeys",
            "importedkeys",
            "exportedkeys",
            "quit");

    private static final List<String> COMMANDS = Stream.concat(
                    FROM_SQLLINE.stream(), Stream.of("help", "tables", "format", "run"))
            .toList();

    private static final String HELP = """
            End a statement with a semicolon. Tab completes, Ctrl+R searches the history, Ctrl+C cancels.
              !tables, !schemas         List them
              !describe TABLE           Its columns; also !indexes, !primarykeys, !importedkeys, !exportedkeys
              !format table|csv|json    How results are printed
              !run FILE                 Run the statements in a file
              !history                  Earlier statements
              !quit                     Leave, as does Ctrl+D""";

    private static final String TABLES = """
            SELECT table_schema, table_name, table_type FROM INFORMATION_SCHEMA.TABLES
            WHERE UPPER(table_schema) <> 'INFORMATION_SCHEMA' ORDER BY 1, 2""";

    private final StatementRunner runner;
    private @Nullable PromptHistory history;

    Prompt(StatementRunner runner) {
        this.runner = runner;
    }

    static void run(Database database, Login login, StatementRunner runner) throws SQLException, IOException {
        System.setProperty(SqlLine.SQLLINE_BASE_DIR, privateFolder().toString());
        Prompt prompt = new Prompt(runner);
        prompt.getOpts().set(BuiltInProperty.PROMPT, "bi-engine> ");
        prompt.getOpts().set(BuiltInProperty.ISOLATION, "TRANSACTION_READ_COMMITTED");
        prompt.getOpts().set(BuiltInProperty.FAST_CONNECT, false);
        prompt.getOpts().set(BuiltInProperty.AUTO_PAIRING, false);
        prompt.getOpts().set(BuiltInProperty.SILENT, true);
        database.connect(login, prompt::open);
        prompt.output((database.equals(Database.IN_MEMORY)
                        ? "Connected to a database in memory: nothing is saved."
                        : "Connected to " + database + ".")
                + " Type !help for help.");
        prompt.begin(new String[0], null, false);
    }

    /** Masking cannot find every secret, so only their author may read the history. */
    private static Path privateFolder() {
        Path folder = Path.of(System.getProperty("user.home"), ".bi-engine");
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return folder;
        }
        try {
            return Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw new UserError("Cannot keep the history in " + folder, e);
        }
    }

    @Override
    public LineReader getConsoleReader(InputStream input, History file) throws IOException {
        LineReaderImpl reader = (LineReaderImpl) super.getConsoleReader(input, file);
        history = new PromptHistory(file, COMMANDS);
        history.maskFile();
        reader.setHistory(history);
        reader.setParser(new PromptParser(this));
        reader.setCompleter(new PromptCompleter(reader.getCompleter(), COMMANDS));
        reader.setOpt(LineReader.Option.CASE_INSENSITIVE);
        return reader;
    }

    @Override
    public Collection<CommandHandler> getCommandHandlers() {
        return super.getCommandHandlers().stream()
                .filter(handler -> FROM_SQLLINE.contains(handler.getName()))
                .toList();
    }

    @Override
    protected boolean run(String line, Connection connection, DispatchCallback callback) {
        boolean succeeded = false;
        try {
            if (!PromptParser.isCommand(line)) {
                run(new Script("Input", line), connection, callback);
                succeeded = true;
                return true;
            }
            String[] words = line.strip().replaceAll("^!|;$", "").split("\\s+", 2);
            switch (words[0].toLowerCase(Locale.ROOT)) {
                case "help", "?" -> output(HELP);
                case "quit", "exit" -> setExit(true);
                // SQLLine's own have up to 24 columns.
                case "tables" -> run(new Script("Input", TABLES), connection, callback);
                case "describe" ->
                    run(new Script("Input", "SHOW COLUMNS FROM " + argument(words, "a table")), connection, callback);
                case "format" -> runner.setFormat(format(argument(words, "table, csv or json")));
                case "run" ->
                    run(Script.read(Path.of(Commands.expand(argument(words, "a file")))), connection, callback);
                default -> {
                    return false;
                }
            }
        } catch (UserError | SQLException e) {
            error("Error: " + e.getMessage());
        } finally {
            if (history != null) {
                history.store(line, succeeded);
            }
        }
        return true;
    }

    private static String argument(String[] words, String wanted) {
        if (words.length < 2) {
            throw new UserError("Give !" + words[0] + " " + wanted);
        }
        return words[1];
    }

    private void run(Script script, Connection connection, DispatchCallback callback) throws SQLException {
        try {
            runner.run(connection, script, callback::trackSqlQuery);
        } finally {
            // Ctrl+C at the prompt would cancel the closed statement.
            callback.trackSqlQuery(null);
            if (connection.isClosed()) {
                setExit(true);
            } else {
                refreshCompletions();
            }
        }
    }

    private static OutputFormat format(String name) {
        return Arrays.stream(OutputFormat.values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UserError("The formats are table, csv and json"));
    }

    @Override
    protected int print(ResultSet result) throws SQLException {
        return (int) runner.print(result);
    }

    /** SQLLine would print the stack trace of a mistyped command. */
    @Override
    public void handleException(Throwable failure) {
        Throwable cause = failure instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : failure;
        error("Error: " + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }
}
