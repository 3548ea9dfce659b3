package dev.biengine.sqltests.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.harm.Jvm.Collector;
import dev.biengine.sqltests.harm.Outcome.Fact;
import dev.biengine.tools.Sql;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** A JVM with a database for each tenant pays for the plugin once, and not for each of them. */
class ManyDatabasesTest {
    @Test
    void aHeapHoldsNearlyAsManyDatabasesAsWithStockH2() throws Exception {
        Jvm jvm = new Jvm(128, 2, Collector.SERIAL);
        Outcome stock = jvm.run(Engine.STOCK_H2, new BusyTenants(Integer.MAX_VALUE));
        assertThat(stock.toString()).contains("OutOfMemoryError");
        int nearlyAsMany = stock.lastCount() * 85 / 100;

        Outcome plugin = jvm.run(Engine.PLUGIN, new BusyTenants(nearlyAsMany));

        assertThat(plugin.lastCount())
                .as("databases, where stock H2 holds %d: %s", stock.lastCount(), plugin)
                .isEqualTo(nearlyAsMany);
    }

    @Test
    void twoHundredIdleDatabasesAddAtMostEightThreads() throws Exception {
        Jvm jvm = new Jvm(512, 16, Collector.SERIAL);
        Outcome stock = jvm.run(Engine.STOCK_H2, new IdleTenants(200, Integer.MAX_VALUE));
        assertThat(stock.finished()).as("%s", stock).isTrue();
        int allowed = stock.lastCount() + 8;

        Outcome plugin = jvm.run(Engine.PLUGIN, new IdleTenants(200, allowed));

        assertThat(plugin.finished()).as("%s", plugin).isTrue();
        assertThat(plugin.lastCount()).isLessThanOrEqualTo(allowed);
    }

    private static Connection openTenant(Host host, int number) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:h2:mem:tenant" + number + ";DB_CLOSE_DELAY=-1");
        host.reserve(connection, 0.1);
        return connection;
    }

    /** Fills databases with statements of 2 KB, and counts those that are full. */
    private record BusyTenants(int databases) implements Program {
        @Override
        public void run(Host host) throws SQLException {
            String text = "x".repeat(2000);
            for (int tenant = 1; tenant <= databases; tenant++) {
                try (Connection connection = openTenant(host, tenant)) {
                    Sql.execute(connection, "CREATE TABLE notes(id INT PRIMARY KEY, note VARCHAR)");
                    for (int id = 0; id < 1000; id++) {
                        Sql.execute(connection, "INSERT INTO notes VALUES (" + id + ", '" + id + text + "')");
                    }
                }
                Outcome.tell(Fact.COUNT, tenant);
            }
        }
    }

    /** Runs a report in each database, and counts the JVM's threads once they are few enough or stay too many. */
    private record IdleTenants(int databases, int fewEnough) implements Program {
        private static final Duration PATIENCE = Duration.ofSeconds(20);

        @Override
        public void run(Host host) throws SQLException, InterruptedException {
            for (int tenant = 0; tenant < databases; tenant++) {
                // One report is large enough to be shared among threads.
                int rows = tenant == 0 ? 300_000 : 100;
                try (Connection connection = openTenant(host, tenant)) {
                    Sql.execute(
                            connection, "CREATE TABLE sales(id INT) AS SELECT x FROM SYSTEM_RANGE(1, " + rows + ")");
                    host.configure(connection, "SET BI_ENGINE REQUIRED");
                    Sql.execute(connection, "SELECT MOD(id, 7) g, SUM(id) FROM sales GROUP BY g");
                }
            }
            Instant end = Instant.now().plus(PATIENCE);
            while (threads() > fewEnough && Instant.now().isBefore(end)) {
                Thread.sleep(100);
            }
            Outcome.tell(Fact.COUNT, threads());
        }

        private static int threads() {
            return ManagementFactory.getThreadMXBean().getThreadCount();
        }
    }
}
