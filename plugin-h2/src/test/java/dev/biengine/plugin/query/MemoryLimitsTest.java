package dev.biengine.plugin.query;

import static dev.biengine.plugin.testing.Client.Route.DRIVER_MANAGER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.TestConnection;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import javax.management.ObjectName;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What JOBS, JMX and the views say of memory is so. */
class MemoryLimitsTest {
    private static final String ALWAYS = "SET BI_ENGINE ALWAYS";
    private static final String UNCACHED = "SET BI_QUERY_CACHE FALSE";
    private static final String EVENTS = """
            CREATE TABLE events AS SELECT MOD(x, 5) g, RANDOM_UUID() id,
              TIMESTAMP WITH TIME ZONE '2020-01-01 00:00:00+01' + x * INTERVAL '1.000001' SECOND made
            FROM SYSTEM_RANGE(1, %d)""";
    private static final String BY_ID = "SELECT COUNT(DISTINCT id) FROM events";
    private static final String BY_TIME = "SELECT COUNT(DISTINCT made) FROM events";
    private static final String OUTCOME = """
            (bi_engine_statistics).acceleration_mode, CASE WHEN CARDINALITY((bi_engine_statistics).bi_engine_reasons) > 0
            THEN ((bi_engine_statistics).bi_engine_reasons[1]).message END""";
    private static final String OUTCOMES = "SELECT " + OUTCOME
            + " FROM INFORMATION_SCHEMA.JOBS WHERE query LIKE 'SELECT COUNT%' ORDER BY creation_time";
    private static final String LIMIT_MET = "SELECT limit_met FROM INFORMATION_SCHEMA.BI_RECOMMENDATIONS";

    @Test
    void uuidsAndZonedTimesFillTheReservationAndNotTheHeap(@TempDir Path folder) throws Exception {
        List<String> output = ForkedJvm.withPlugin("-Xmx128m", "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=1")
                .run(
                        DRIVER_MANAGER,
                        "jdbc:h2:" + folder.resolve("events") + ";CACHE_SIZE=1024",
                        EVENTS.formatted(200_000),
                        TestConnection.RESERVE,
                        ALWAYS,
                        BY_ID,
                        BY_TIME,
                        "SELECT column_name, cached_rows FROM INFORMATION_SCHEMA.BI_CACHE ORDER BY 1",
                        OUTCOMES);

        assertThat(output)
                .containsExactly("200000", "200000", "ID|200000", "MADE|200000", "FULL_QUERY|null", "FULL_QUERY|null");
    }

    @Test
    void reportsThatPushEachOtherOutNameTheLimit() throws Exception {
        try (TestConnection db = TestConnection.open()) {
            db.execute(EVENTS.formatted(20_000), "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.00057)", ALWAYS, UNCACHED);
            assertThat(db.rows(BY_ID, LIMIT_MET, BY_TIME, BY_ID)).containsExactly("20000", "null", "20000", "20000");

            assertThat(db.lastJob(BY_ID, OUTCOME))
                    .matches("FULL_QUERY\\|Columns of PUBLIC.EVENTS were loaded again, having been evicted to stay"
                            + " within the reservation of \\d+ bytes");
            assertThat(db.rows(LIMIT_MET)).containsExactly("RESERVATION");
            ObjectName bean = new ObjectName("dev.biengine:type=Reservation,database="
                    + ObjectName.quote(db.database().getName()));
            TabularData met =
                    (TabularData) ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "LimitsMet");
            assertThat(met.get(new String[] {"RESERVATION"}).get("value")).isEqualTo(1L);

            db.execute(db.rows("SELECT alter_statement FROM INFORMATION_SCHEMA.BI_RECOMMENDATIONS")
                    .get(0));
            assertThat(db.rows(LIMIT_MET)).containsExactly("null");
            db.execute(BY_TIME, BY_ID, BY_TIME);
            assertThat(db.lastJob(BY_TIME, OUTCOME)).isEqualTo("FULL_QUERY|null");
        }
    }

    /** With this policy, each collection drops what is softly held, as one does before the heap runs out. */
    @Test
    void theJvmCanTakeBackWhatTheCacheHasOnTheHeap() throws Exception {
        String cached = "SELECT SUM(cached_rows) FROM INFORMATION_SCHEMA.BI_CACHE";
        List<String> output = ForkedJvm.withPlugin("-XX:+UseSerialGC", "-Xmn200m", "-XX:SoftRefLRUPolicyMSPerMB=0")
                .run(
                        DRIVER_MANAGER,
                        "jdbc:h2:mem:soft",
                        EVENTS.formatted(1000),
                        TestConnection.RESERVE,
                        ALWAYS,
                        BY_ID,
                        cached,
                        "CALL MEMORY_USED() + MEMORY_USED() + MEMORY_USED() > 0",
                        cached,
                        BY_ID,
                        OUTCOMES,
                        LIMIT_MET);

        assertThat(output)
                .containsExactly(
                        "1000",
                        "1000",
                        "TRUE",
                        "null",
                        "1000",
                        "FULL_QUERY|null",
                        "FULL_QUERY|Columns of PUBLIC.EVENTS were loaded again, having been evicted to stay within the"
                                + " share of the Java heap that BI Engine may take",
                        "HEAP");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RANDOM_UUID()",
                "TIMESTAMP WITH TIME ZONE '2020-01-01 00:00:00+01' + x * INTERVAL '1.000001' SECOND",
                "CAST(x * 1234567.891 AS NUMERIC(38, 20))",
                "JSON_OBJECT('number': x, 'name': 'item ' || x)",
                "ARRAY[x, x + 1, x * 1000]",
                "'\u20ac \u20ac and then plain letters ' || x",
                "x * INTERVAL '7' SECOND"
            })
    void aTablesPhysicalBytesAreAboutWhatItsColumnsTake(String value) throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute(
                    "CREATE TABLE t AS SELECT " + value + " v FROM SYSTEM_RANGE(1, 40000)",
                    TestConnection.RESERVE,
                    "SET BI_ENGINE REQUIRED",
                    "SELECT COUNT(DISTINCT v) FROM t",
                    "SET BI_ENGINE AUTO");
            List<String> bytes = db.rows(
                    "SELECT total_physical_bytes FROM INFORMATION_SCHEMA.TABLE_STORAGE",
                    "SELECT cached_bytes FROM INFORMATION_SCHEMA.BI_CACHE");

            // The estimate also counts the list of row keys, at about 2.5 bytes a row.
            assertThat(Long.parseLong(bytes.get(0)) - 100_000)
                    .isCloseTo(Long.parseLong(bytes.get(1)), withinPercentage(25));
        }
    }
}
