package dev.biengine.plugin.monitor;

import static dev.biengine.plugin.testing.Report.ALWAYS;
import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

    @Test
    void countsBytesQueriesRefreshesAndEvictions() throws Exception {
        try (TestConnection db = TestConnection.open()) {
            db.execute(Report.CREATE_TABLE, RESERVE, ALWAYS, Report.QUERY, Report.QUERY);
            ReservationMXBean metrics = metricsOf(db);
            assertThat(metrics.getTableBytes()).containsOnlyKeys("PUBLIC.SALES");
            assertThat(metrics.getTableBytes().get("PUBLIC.SALES")).isBetween(200L, metrics.getUsedBytes());
            assertThat(List.of(metrics.getEvictions(), metrics.getRefreshes())).containsOnly(0L);

            db.execute(
                    "UPDATE sales SET amount = 1 WHERE amount = 2",
                    "CREATE TABLE totals(region INT, total INT) AS " + Report.QUERY,
                    "SET BI_ENGINE OFF",
                    Report.QUERY,
                    "TABLE totals",
                    "TABLE sales");
            assertThat(metrics.getRefreshes()).isPositive();
            assertThat(List.of(
                            metrics.getFullQueries(),
                            metrics.getFullInputQueries(),
                            metrics.getPartialInputQueries(),
                            metrics.getDisabledQueries(),
                            metrics.getResultCacheHits()))
                    .containsExactly(2L, 1L, 0L, 3L, 1L);

            db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.00000005)");
            assertThat(metrics.getTotalBytes()).isEqualTo(54);
            assertThat(metrics.getEvictions()).isEqualTo(2);
            assertThat(metrics.getTableBytes()).isEmpty();
        }
    }

    @Test
    void existsOnlyWithAReservation() throws Exception {
        Set<ObjectName> names;
        try (TestConnection db = TestConnection.open()) {
            assertThat(namesOf(db)).isEmpty();
            db.execute(RESERVE);
            assertThat(namesOf(db)).hasSize(1);
            db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)");
            assertThat(namesOf(db)).isEmpty();
            db.execute(RESERVE);
            names = namesOf(db);
        }
        assertThat(names).hasSize(1).noneMatch(SERVER::isRegistered);
    }

    @Test
    void databasesOfOneNameGetOneEach() throws Exception {
        try (TestConnection first = TestConnection.open("jdbc:h2:mem:");
                TestConnection second = TestConnection.open("jdbc:h2:mem:")) {
            first.execute(RESERVE);
            second.execute(RESERVE);
            assertThat(namesOf(first)).hasSize(2);
        }
    }

    @Test
    void theNameHasNoSettings() throws Exception {
        try (TestConnection db = TestConnection.open("jdbc:h2:mem:a,b=\"c*;PASSWORD=sa;MODE=MySQL")) {
            db.execute(RESERVE);
            assertThat(namesOf(db))
                    .singleElement()
                    .hasToString("dev.biengine:type=Reservation,database=\"mem:a,b=\\\"c\\*\"");
        }
    }

    static Set<ObjectName> namesOf(TestConnection db) throws MalformedObjectNameException {
        return SERVER.queryNames(
                new ObjectName("dev.biengine:*,database="
                        + ObjectName.quote(db.database().getName())),
                null);
    }

    static ReservationMXBean metricsOf(TestConnection db) throws MalformedObjectNameException {
        return JMX.newMXBeanProxy(SERVER, namesOf(db).iterator().next(), ReservationMXBean.class);
    }
}
