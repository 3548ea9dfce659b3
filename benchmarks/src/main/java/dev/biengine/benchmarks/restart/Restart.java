package dev.biengine.benchmarks.restart;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.Map;
import java.util.Properties;

/** A program that opens the file in a new JVM, and prints {@code step STEP=value} for each step that it has taken. */
public final class Restart {
    /** Sets the figures apart from what the JVM itself prints. */
    static final String PREFIX = "step ";

    private static final String REPORT = """
            SELECT store, channel, COUNT(*), SUM(amount), SUM(quantity) FROM sale
            WHERE sold >= DATE '2024-01-01' GROUP BY store, channel""";

    private static final int REPORT_COLUMNS = 5;
    /** Long enough for warming to be reading the file when it is closed. */
    private static final long RUN_MILLIS = 1000;

    private static final long POLL_MILLIS = 50;
    private static final long PATIENCE_MILLIS = 600_000;

    /** Each is a time in milliseconds, except the checksum of the report. */
    enum Step {
        DRIVER,
        OPEN,
        LOOK_UP,
        WARM,
        REPORT,
        CHECKSUM,
        CLOSE,
        REOPEN
    }

    private final Map<Step, Double> figures = new EnumMap<>(Step.class);
    private long stepStart = System.nanoTime();

    private Restart() {}

    /** Takes the URL, whether to use the plugin, and the rows of the table, or 0 to run no report. */
    public static void main(String[] arguments) throws SQLException, InterruptedException {
        Restart restart = new Restart();
        restart.run(arguments[0], Boolean.parseBoolean(arguments[1]), Long.parseLong(arguments[2]));
        restart.figures.forEach((step, value) -> System.out.println(PREFIX + step + "=" + value));
    }

    /** Returns a hash of the report's values. */
    static double report(Connection connection) throws SQLException {
        int checksum = 0;
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(REPORT)) {
            while (rows.next()) {
                for (int column = 1; column <= REPORT_COLUMNS; column++) {
                    checksum = 31 * checksum + rows.getString(column).hashCode();
                }
            }
        }
        return checksum;
    }

    private void run(String url, boolean plugin, long rows) throws SQLException, InterruptedException {
        Driver driver = plugin ? new dev.biengine.Driver() : new org.h2.Driver();
        ended(Step.DRIVER);
        long openingStart = stepStart;
        try (Connection connection = driver.connect(url, new Properties())) {
            ended(Step.OPEN);
            number(connection, "SELECT store FROM sale WHERE id = 1");
            ended(Step.LOOK_UP);
            if (rows > 0 && plugin) {
                awaitWarmCache(connection, rows);
                stepStart = openingStart;
                ended(Step.WARM);
            }
            if (rows > 0) {
                figures.put(Step.CHECKSUM, report(connection));
                ended(Step.REPORT);
            } else {
                Thread.sleep(RUN_MILLIS);
                stepStart = System.nanoTime();
            }
        }
        ended(Step.CLOSE);
        // By now H2's classes are loaded, of which installing the plugin loads many that opening would.
        Connection again = driver.connect(url, new Properties());
        ended(Step.REOPEN);
        again.close();
    }

    private static void awaitWarmCache(Connection connection, long rows) throws SQLException, InterruptedException {
        String warmColumns = "SELECT COUNT(*) FROM INFORMATION_SCHEMA.BI_CACHE WHERE cached_rows = " + rows;
        for (long waited = 0; number(connection, warmColumns) < REPORT_COLUMNS; waited += POLL_MILLIS) {
            if (waited > PATIENCE_MILLIS) {
                throw new IllegalStateException("The cache did not get warm; is --size-gb large enough?");
            }
            Thread.sleep(POLL_MILLIS);
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET BI_ENGINE REQUIRED");
        }
    }

    private static long number(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        }
    }

    private void ended(Step step) {
        long now = System.nanoTime();
        figures.put(step, (now - stepStart) / 1e6);
        stepStart = now;
    }
}
