package dev.biengine.benchmarks.reuse;

import dev.biengine.tools.Sql;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Five years of sales in time order, in AUTO mode. It fails if an answer differs, or is not reached the way that is timed. */
public record ReuseBenchmark(double scale, int runs, double sizeGb) {
    private static final int DAYS = 1826;

    public void run(PrintWriter out) throws SQLException {
        int sales = (int) Math.max(DAYS, 6e6 * scale);
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            Sql.execute(h2, """
                    CREATE TABLE store(id INT PRIMARY KEY, region VARCHAR(9))
                    AS SELECT x, 'region ' || MOD(x, 8) FROM SYSTEM_RANGE(0, 199);
                    CREATE TABLE product(id INT PRIMARY KEY, category VARCHAR(12))
                    AS SELECT x, 'category ' || MOD(x, 20) FROM SYSTEM_RANGE(0, 9999);
                    CREATE TABLE sale(
                      id INT PRIMARY KEY, sold DATE, store INT, product INT, channel VARCHAR(5), qty INT, price DECIMAL(7, 2))
                    AS SELECT x, DATEADD(DAY, x * %d / %d, DATE '2021-01-01'), MOD(MOD(x * x, 1000003), 200),
                      MOD(MOD(x * x, 999983), 10000),
                      CASE MOD(x, 3) WHEN 0 THEN 'web' WHEN 1 THEN 'shop' ELSE 'phone' END, 1 + MOD(x, 7),
                      MOD(x * 37, 9000) / 100.0
                    FROM SYSTEM_RANGE(0, %d);
                    ANALYZE;
                    SET BI_QUERY_CACHE FALSE""".formatted(DAYS, sales, sales - 1));
            out.printf("%n%,d sales: medians of %d runs%n%n", sales, runs);
            out.printf("%s%n%n", new Pruning(h2, sizeGb).measure());
            out.printf("%s%n", new Speedups(h2, duckDb, runs, sales).measure());
        }
    }
}
