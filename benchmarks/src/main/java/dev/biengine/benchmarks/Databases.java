package dev.biengine.benchmarks;

import com.google.common.collect.Iterables;
import dev.biengine.tools.Sql;
import dev.biengine.tools.load.H2Loader;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.tools.Server;
import org.jspecify.annotations.Nullable;

/** The same tables in H2 and DuckDB. Plain H2 is a session with the engine off. */
final class Databases implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();
    /** The queries use these keywords as names. */
    private static final String SETTINGS = ";NON_KEYWORDS=VALUE,YEAR;LOCK_TIMEOUT=600000;TIME ZONE=UTC";

    private final @Nullable TemporaryFolder folder;
    private final @Nullable Server server;
    private final String name;
    private final Connection plain;
    private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
    private final Connection accelerated;

    private Databases(Method method) throws SQLException, IOException {
        folder = method.place() == Method.Place.FILE ? TemporaryFolder.create() : null;
        name = (folder == null ? "mem:bench" + NAMES.incrementAndGet() : folder.resolve("bench")) + SETTINGS;
        plain = DriverManager.getConnection("jdbc:h2:" + name);
        server = method.place() == Method.Place.TCP
                ? Server.createTcpServer("-tcpPort", "0").start()
                : null;
        accelerated = connect(method);
    }

    static Databases load(List<Table> tables, List<String> constraints, Method method)
            throws SQLException, IOException, InterruptedException, ExecutionException {
        Databases databases = new Databases(method);
        ExecutorService loaders =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<Callable<Table>> loads = new ArrayList<>();
            tables.forEach(table -> loads.add(() -> databases.load(table)));
            for (Future<Table> load : loaders.invokeAll(loads)) {
                Table table = load.get();
                if (!method.skipH2()) {
                    H2Loader.index(databases.plain, table);
                }
            }
            for (String constraint : method.skipH2() ? List.<String>of() : constraints) {
                Sql.execute(databases.plain, constraint);
            }
        } finally {
            loaders.shutdown();
        }
        databases.configure(method);
        return databases;
    }

    Connection plain() {
        return plain;
    }

    Connection accelerated() {
        return accelerated;
    }

    Connection duckDb() {
        return duckDb;
    }

    /** Another accelerated session. */
    Connection connect(Method method) throws SQLException {
        Connection connection = DriverManager.getConnection(url());
        for (String setting : method.settings()) {
            Sql.execute(connection, setting);
        }
        return connection;
    }

    String url() {
        return "jdbc:h2:" + (server == null ? "" : "tcp://localhost:" + server.getPort() + "/") + name;
    }

    /** Generating rows costs as much as storing them, so each goes to DuckDB on its way to H2. */
    private Table load(Table table) throws SQLException {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:" + name);
                DuckDbLoader loader = new DuckDbLoader(duckDb, table)) {
            Iterable<@Nullable Object[]> rows = Iterables.transform(table.rows(), row -> {
                loader.add(row);
                return row;
            });
            H2Loader.load(
                    h2,
                    new Table(table.name(), table.columns(), table.primaryKey(), table.indexes(), rows),
                    count -> {});
        }
        return table;
    }

    private void configure(Method method) throws SQLException {
        Sql.execute(plain, "ANALYZE");
        Reservations.resize(plain, method.sizeGb());
        Sql.execute(plain, "SET BI_ENGINE OFF");

        Sql.execute(duckDb, "SET threads = " + Method.threads());
        // H2's meaning, so that the answers are comparable.
        Sql.execute(duckDb, "SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
        Sql.execute(duckDb, "SET integer_division = true");
        Sql.execute(duckDb, "SET TimeZone = 'UTC'");
    }

    @Override
    public void close() throws SQLException, IOException {
        plain.close();
        accelerated.close();
        duckDb.close();
        if (server != null) {
            server.stop();
        }
        if (folder != null) {
            folder.close();
        }
    }
}
