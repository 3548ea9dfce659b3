package dev.biengine.shell.load;

import dev.biengine.shell.cli.Database;
import dev.biengine.shell.cli.Login;
import dev.biengine.shell.load.convert.Notation;
import dev.biengine.shell.load.convert.Source;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.shell.load.read.ReadOptions;
import dev.biengine.tools.Figures;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.h2.engine.Constants;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code load}. */
@Command(
        name = "load",
        description = "Load CSV, JSON, Avro or Parquet files into a table, all or nothing.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Load implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DATABASE", description = Database.DESCRIPTION + " It is created if need be.")
    private String name;

    @Parameters(index = "1", paramLabel = "TABLE", description = "The table to add to, or to create.")
    private String table;

    @Parameters(index = "2..*", arity = "1..*", paramLabel = "FILE", description = "The files.")
    private List<Path> files;

    @Mixin
    private ReadOptions options;

    @Mixin
    private Notation notation;

    @Mixin
    private Login login;

    @Override
    public Integer call() throws SQLException {
        List<Source> sources = files.stream()
                .map(path -> new Source(InputFile.of(path, options), notation))
                .toList();
        Database database = Database.named(name);
        database.requireCreatable();
        try (Cancellation cancellation = new Cancellation(spec.commandLine().getErr())) {
            boolean isNew = database.isMissing();
            boolean loaded = false;
            Connection connection = connect(database);
            try (connection) {
                load(connection, sources, cancellation, isNew ? " of the new database " + database : "");
                loaded = true;
            } finally {
                if (isNew && !loaded) {
                    delete(Objects.requireNonNull(database.path()));
                }
            }
        }
        return 0;
    }

    private Connection connect(Database database) throws SQLException {
        return database.connect(login, (url, properties) -> {
            if (database.path() != null) {
                // A cancelled load needs the database open to clean up.
                properties.setProperty("DB_CLOSE_ON_EXIT", "FALSE");
            }
            return DriverManager.getConnection(url, properties);
        });
    }

    private void load(Connection connection, List<Source> sources, Cancellation cancellation, String where)
            throws SQLException {
        long start = System.nanoTime();
        TableName target = TableName.parse(table, connection);
        long rows = new Loader(connection, sources, spec.commandLine().getErr(), cancellation).load(target);
        spec.commandLine()
                .getOut()
                .println(String.format(
                        Locale.ROOT,
                        "Loaded %s into %s%s in %.1f s",
                        Figures.rows(rows),
                        target,
                        where,
                        (System.nanoTime() - start) / 1e9));
    }

    private static void delete(Path database) {
        for (String suffix : List.of(Constants.SUFFIX_MV_FILE, Constants.SUFFIX_TRACE_FILE)) {
            new File(database + suffix).delete();
        }
    }
}
