package dev.biengine.shell.load;

import dev.biengine.shell.cli.Database;
import dev.biengine.shell.cli.Progress;
import dev.biengine.shell.load.convert.Names;
import dev.biengine.shell.load.convert.Source;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.tools.Sql;
import dev.biengine.tools.load.TreeWriter;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;

/** Loads files into one table, all or nothing. */
final class Loader {
    private final Connection connection;
    private final List<Source> sources;
    private final PrintWriter err;
    private final Cancellation cancellation;

    private long rows;

    /** Takes the rows of one file. */
    private interface Store {
        void accept(InputFile file, Batches batches) throws SQLException;
    }

    Loader(Connection connection, List<Source> sources, PrintWriter err, Cancellation cancellation) {
        this.connection = connection;
        this.sources = sources;
        this.err = err;
        this.cancellation = cancellation;
    }

    /** Returns the number of rows. */
    long load(TableName table) throws SQLException {
        connection.setAutoCommit(false);
        if (table.exists(connection)) {
            append(table);
        } else {
            create(table);
        }
        return rows;
    }

    /** One transaction, which closing the connection rolls back. H2 keeps its log in the database's file. */
    private void append(TableName table) throws SQLException {
        Columns columns = Columns.of(table, connection);
        copy(columns, (file, batches) -> {
            try (Inserter inserter = new Inserter(connection, table, columns, batches.filledColumns(), file)) {
                for (List<Batches.Row> batch = batches.next(); !batch.isEmpty(); batch = batches.next()) {
                    inserter.store(batch);
                    rows += batch.size();
                }
            }
        });
        connection.commit();
    }

    /** CREATE TABLE cannot be rolled back, so the rows go into a draft, of a kind that no crash leaves behind. */
    private void create(TableName table) throws SQLException {
        Definition definition = define();
        TableName draft = new TableName(table.schema(), "BI_LOAD$" + UUID.randomUUID());
        if (Database.isEmbedded(connection)) {
            createInPlace(table, draft, definition);
        } else {
            createOnServer(table, draft, definition);
        }
        err.println("CREATE TABLE " + table.sql() + " " + definition.sql());
        definition.notes().forEach(note -> err.println("Note: " + note));
    }

    /** H2 forgets a table whose creation was never committed when it next opens the database. */
    private void createInPlace(TableName table, TableName draft, Definition definition) throws SQLException {
        defineWithoutCommit("CREATE TABLE " + draft.sql() + definition.sql());
        AutoDrop drop = () -> {
            defineWithoutCommit("DROP TABLE IF EXISTS " + draft.sql());
            connection.commit();
        };
        try (drop) {
            TreeWriter writer = new TreeWriter(connection, draft.schema(), draft.name());
            fill(draft, writer);
            defineWithoutCommit("ALTER TABLE " + draft.sql() + " RENAME TO " + table.sql());
            writer.finish();
            writer.analyze();
        }
    }

    /** Through JDBC, H2 would commit before and after. */
    private void defineWithoutCommit(String sql) throws SQLException {
        SessionLocal session =
                (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
        session.lock();
        try {
            session.prepare(sql).update();
        } catch (DbException e) {
            throw e.getSQLException();
        } finally {
            session.getDatabase().unlockMeta(session);
            session.unlock();
        }
    }

    /** A temporary table ends with its connection, whichever side fails. */
    private void createOnServer(TableName table, TableName draft, Definition definition) throws SQLException {
        Sql.execute(connection, "CREATE CACHED LOCAL TEMPORARY TABLE " + draft.sql() + definition.sql());
        append(draft);
        Sql.execute(connection, "CREATE TABLE " + table.sql() + definition.sql() + " AS TABLE " + draft.sql());
    }

    private interface AutoDrop extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private Definition define() throws SQLException {
        Definition definition = new Definition(new Names(connection));
        try (Progress progress = progress("Finding types")) {
            LongConsumer report = reportTo(progress);
            for (Source source : sources) {
                source.describe(report).forEach(column -> definition.add(source.file(), column));
            }
        }
        return definition;
    }

    private void fill(TableName draft, TreeWriter writer) throws SQLException {
        copy(Columns.of(draft, connection), (file, batches) -> {
            for (List<Batches.Row> batch = batches.next(); !batch.isEmpty(); batch = batches.next()) {
                for (Batches.Row row : batch) {
                    writer.add(row.values());
                }
                rows += batch.size();
            }
        });
    }

    private void copy(Columns columns, Store store) throws SQLException {
        List<String> notes = new ArrayList<>();
        try (Progress progress = progress("Loading")) {
            JdbcConnection h2 = connection.unwrap(JdbcConnection.class);
            for (Source source : sources) {
                try (Batches batches = new Batches(source, columns, h2, reportTo(progress))) {
                    store.accept(source.file(), batches);
                    List<String> missing = new ArrayList<>(columns.names());
                    batches.filledColumns().stream().map(columns.names()::get).forEach(missing::remove);
                    if (!missing.isEmpty()) {
                        notes.add("Note: " + source.file().path() + ": Defaults stand in for "
                                + String.join(", ", missing));
                    }
                }
            }
        }
        notes.forEach(err::println);
    }

    private Progress progress(String task) {
        return Progress.ofBytes(
                err,
                task,
                sources.stream().mapToLong(source -> source.file().size()).sum());
    }

    private LongConsumer reportTo(Progress progress) {
        return bytes -> {
            cancellation.check();
            progress.advance(bytes);
        };
    }
}
