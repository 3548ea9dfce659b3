package dev.biengine.benchmarks.idle;

import dev.biengine.tools.Sql;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;

/** Runs a report in each of many databases, leaves them alone, and prints the JVM's threads and its share of a core. */
public final class IdleDatabases {
    static final String PREFIX = "idle ";

    private IdleDatabases() {}

    /** Takes the start of the URLs, whether to use the plugin, the number of databases, and milliseconds to watch. */
    public static void main(String[] arguments) throws SQLException, InterruptedException {
        boolean plugin = Boolean.parseBoolean(arguments[1]);
        Driver driver = plugin ? new dev.biengine.Driver() : new org.h2.Driver();
        for (int i = 0; i < Integer.parseInt(arguments[2]); i++) {
            String url = arguments[0] + i + ";DB_CLOSE_DELAY=-1;MAX_COMPACT_TIME=0";
            try (Connection h2 = driver.connect(url, new Properties())) {
                Sql.execute(h2, "CREATE TABLE sales(id INT) AS SELECT x FROM SYSTEM_RANGE(1, 1000)");
                if (plugin) {
                    Sql.execute(h2, "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.1); SET BI_ENGINE REQUIRED");
                }
                Sql.execute(h2, "SELECT MOD(id, 7) g, SUM(id) FROM sales GROUP BY g");
            }
        }
        long millis = Long.parseLong(arguments[3]);
        // The JIT compiler and H2's writers are still at work.
        Thread.sleep(millis);
        Duration before = processorTime();
        long start = System.nanoTime();
        Thread.sleep(millis);
        double share = (double) processorTime().minus(before).toNanos() / (System.nanoTime() - start);
        System.out.println(PREFIX + ManagementFactory.getThreadMXBean().getThreadCount() + " " + share);
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
