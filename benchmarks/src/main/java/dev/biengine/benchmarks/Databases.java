package dev.biengine.benchmarks;

import com.google.common.collect.Iterables;
import dev.biengine.tools.Sql;
import dev.biengine.tools.load.H2Loader;
import dev.biengine.tools.load.Table;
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
import org.jspecify.annotations.Nullable;

/** The same tables in H2 and DuckDB, both in memory. Plain H2 is a session with the engine off. */
record Databases(Connection plain, Connection accelerated, Connection duckDb) implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();

    static Databases load(List<Table> tables, Method method)
            throws SQLException, InterruptedException, ExecutionException {
        // The queries use these keywords as names.
        String url = "jdbc:h2:mem:bench" + NAMES.incrementAndGet() + ";NON_KEYWORDS=VALUE,YEAR;LOCK_TIMEOUT=600000";
        Databases databases = new Databases(
                DriverManager.getConnection(url),
                DriverManager.getConnection(url),
                DriverManager.getConnection("jdbc:duckdb:"));
        ExecutorService loaders =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<Callable<Table>> loads = new ArrayList<>();
            tables.forEach(table -> loads.add(() -> databases.load(table, url)));
            for (Future<Table> load : loaders.invokeAll(loads)) {
                Table table = load.get();
                if (!method.skipH2()) {
                    H2Loader.index(databases.plain, table);
                }
            }
        } finally {
            loaders.shutdown();
        }
        databases.configure(method);
        return databases;
    }

    /** Generating rows costs as much as storing them, so each goes to DuckDB on its way to H2. */
    private Table load(Table table, String url) throws SQLException {
        try (Connection h2 = DriverManager.getConnection(url);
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
        Sql.execute(plain, "ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = " + method.sizeGb() + ")");
        Sql.execute(plain, "SET BI_ENGINE OFF");
        Sql.execute(accelerated, "SET BI_ENGINE " + method.mode());
        Sql.execute(accelerated, "SET BI_QUERY_CACHE FALSE");
        Sql.execute(duckDb, "SET threads = " + Method.threads());
        // H2's meaning, so that the answers are comparable.
        Sql.execute(duckDb, "SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
        Sql.execute(duckDb, "SET integer_division = true");
    }

    @Override
    public void close() throws SQLException {
        plain.close();
        accelerated.close();
        duckDb.close();
    }
}
