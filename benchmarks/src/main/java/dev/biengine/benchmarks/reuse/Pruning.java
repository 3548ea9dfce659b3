package dev.biengine.benchmarks.reuse;

import dev.biengine.benchmarks.Reservations;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;

/** How much of a table a filter on its dates keeps out of the cache, and one on a text out of the scan. */
record Pruning(Connection h2, double sizeGb) {
    private static final String DASHBOARD = "SELECT region, channel, COUNT(DISTINCT product), SUM(qty * price)"
            + " FROM sale JOIN store ON store.id = sale.store WHERE sold >= DATE '%s' GROUP BY region, channel";
    private static final String DATES = "SELECT COUNT(DISTINCT sold) FROM sale";

    String measure() throws SQLException {
        Sql.execute(h2, "SET BI_ENGINE REQUIRED");
        Reservations.empty(h2, sizeGb);
        long dates = cachedAfter(DATES);
        Reservations.empty(h2, sizeGb);
        cachedAfter(DASHBOARD.formatted("2025-10-01"));
        long quarter = cachedAfter(DATES) - dates;
        long whole = cachedAfter(DASHBOARD.formatted("2021-01-01")) - dates;
        long present = scannedFor("web");
        long absent = scannedFor("post");
        Sql.execute(h2, "SET BI_ENGINE AUTO");

        return String.format(
                Locale.ROOT,
                "Without the date column, the last quarter caches %,d bytes: %.1f%% of the %,d that five years do%n"
                        + "A text that no row has scans %,d bytes, and one that some have %,d",
                quarter,
                100.0 * quarter / whole,
                whole,
                absent,
                present);
    }

    private long scannedFor(String channel) throws SQLException {
        String sql = "SELECT MAX(qty * price) FROM sale WHERE channel = '" + channel + "'";
        Answer.of(h2, sql);
        String job = "SELECT total_bytes_processed FROM INFORMATION_SCHEMA.JOBS WHERE query = $$" + sql + "$$";
        return (Long) Objects.requireNonNull(Answer.of(h2, job).rows().get(0).get(0));
    }

    private long cachedAfter(String sql) throws SQLException {
        Answer.of(h2, sql);
        return Reservations.usedBytes(h2);
    }
}
