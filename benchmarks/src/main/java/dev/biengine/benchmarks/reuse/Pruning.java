package dev.biengine.benchmarks.reuse;

import dev.biengine.plugin.query.DatabaseAccelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.tools.Sql;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** How much of a table filters keep out of the cache, and out of scans. */
record Pruning(Connection h2, double sizeGb) {
    private static final String DASHBOARD = "SELECT region, channel, COUNT(DISTINCT product), SUM(qty * price)"
            + " FROM sale JOIN store ON store.id = sale.store WHERE sold >= DATE '%s' GROUP BY region, channel";
    private static final String DATES = "SELECT COUNT(DISTINCT sold) FROM sale";
    private static final String BY_CHANNEL = "SELECT SUM(qty * price) FROM sale WHERE channel = '%s'";

    TextTable measure() throws SQLException {
        Sql.execute(h2, "SET BI_ENGINE REQUIRED");
        emptyCache();
        long dates = cachedAfter(DATES);
        emptyCache();
        cachedAfter(DASHBOARD.formatted("2025-10-01"));
        long quarter = cachedAfter(DATES) - dates;
        long whole = cachedAfter(DASHBOARD.formatted("2021-01-01")) - dates;
        long present = scannedBy(BY_CHANNEL.formatted("web"));
        long absent = scannedBy(BY_CHANNEL.formatted("post"));
        Sql.execute(h2, "SET BI_ENGINE AUTO");

        TextTable table = new TextTable(List.of("Bytes", "With the filter", "Against", "Percent"));
        table.addRow(row("Cached for the last quarter, against 5 years, without the date column", quarter, whole));
        table.addRow(row("Scanned for a text that no row has, against one that some have", absent, present));
        return table;
    }

    private void emptyCache() throws SQLException {
        Sql.execute(h2, "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)");
        Sql.execute(h2, "ALTER BI_CAPACITY SET OPTIONS (size_gb = " + sizeGb + ")");
    }

    private long cachedAfter(String sql) throws SQLException {
        Answer.of(h2, sql);
        SessionLocal session = (SessionLocal) h2.unwrap(JdbcConnection.class).getSession();
        return ((DatabaseAccelerator) Objects.requireNonNull(
                        DatabaseState.of(session.getDatabase()).accelerator()))
                .usedBytes();
    }

    private long scannedBy(String sql) throws SQLException {
        Answer.of(h2, sql);
        String job = "SELECT total_bytes_processed FROM INFORMATION_SCHEMA.JOBS WHERE query = $$" + sql + "$$";
        return (Long) Objects.requireNonNull(Answer.of(h2, job).rows().get(0).get(0));
    }

    private static List<String> row(String what, long bytes, long against) {
        return List.of(
                what,
                String.format(Locale.ROOT, "%,d", bytes),
                String.format(Locale.ROOT, "%,d", against),
                String.format(Locale.ROOT, "%.1f", 100.0 * bytes / against));
    }
}
