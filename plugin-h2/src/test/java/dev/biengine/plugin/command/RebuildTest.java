package dev.biengine.plugin.command;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What pipelines that rebuild tables rely on beyond one session. */
class RebuildTest {
    @Test
    void plainH2OpensAFileWithReplacedAndPartitionedTables(@TempDir Path folder) throws Exception {
        String url = "jdbc:h2:" + folder.resolve("shop");
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(
                    RESERVE,
                    "CREATE TABLE t(d DATE, v INT); CREATE VIEW s AS SELECT COUNTIF(v > 1) FROM t",
                    "CREATE USER ann PASSWORD 'ann'; GRANT SELECT ON t TO ann",
                    "CREATE OR REPLACE TABLE t PARTITION BY d CLUSTER BY v AS SELECT CURRENT_DATE d, 4 - X v FROM SYSTEM_RANGE(1, 3)",
                    "CREATE OR REPLACE TABLE marker AS SELECT NULL AS nothing FROM UNNEST([])");
            assertThat(db.error("CREATE OR REPLACE TABLE t AS SELECT d FROM t")).startsWith("90107");
        }
        assertThat(ForkedJvm.plainH2()
                        .run(
                                Route.DRIVER_MANAGER,
                                url,
                                "SELECT v FROM t",
                                "TABLE s",
                                "SELECT table_name, remarks FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'PUBLIC' ORDER BY 1",
                                "SELECT grantee, table_name FROM INFORMATION_SCHEMA.TABLE_PRIVILEGES"))
                .containsExactly(
                        "1", "2", "3", "2", "MARKER|null", "S|null", "T|PARTITION BY \"D\" CLUSTER BY \"V\"", "ANN|T");
    }

    @Test
    void concurrentPipelinesKeepEachOthersEntriesAndReplaceOneTableInTurn() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (TestConnection db =
                TestConnection.open(TestConnection.memoryUrl() + ";LOCK_TIMEOUT=60000;DEFAULT_LOCK_TIMEOUT=60000")) {
            db.execute(RESERVE, "CREATE TABLE shared(v INT)");
            List<Callable<Integer>> pipelines = IntStream.range(0, 40)
                    .<Callable<Integer>>mapToObj(number -> () -> rebuild(db, number))
                    .toList();
            for (Future<Integer> pipeline : threads.invokeAll(pipelines)) {
                pipeline.get();
            }
            assertThat(db.rows(
                            "SELECT CARDINALITY(preferred_tables) FROM INFORMATION_SCHEMA.BI_CAPACITIES",
                            "SELECT table_name, total_rows FROM INFORMATION_SCHEMA.TABLE_STORAGE"))
                    .containsExactly("40", "SHARED|100");
        } finally {
            threads.shutdown();
        }
    }

    private static int rebuild(TestConnection db, int number) throws SQLException {
        try (TestConnection pipeline = db.connectAs("sa")) {
            pipeline.execute(
                    "ALTER BI_CAPACITY ADD PREFERRED TABLES ('public.t" + number + "_*')",
                    "CREATE OR REPLACE TABLE shared AS SELECT X v FROM SYSTEM_RANGE(1, 100)");
        }
        return number;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t(k DATE, v INT) PARTITION BY k CLUSTER BY v; ALTER TABLE t ALTER COLUMN k VARCHAR",
                "CREATE TABLE t(k INT, v INT) PARTITION BY RANGE_BUCKET(k, GENERATE_ARRAY(0, 9, 1)) CLUSTER BY v; ALTER TABLE t ALTER COLUMN k VARCHAR",
                "CREATE TABLE t(k VARCHAR, v INT); COMMENT ON TABLE t IS 'PARTITION BY k CLUSTER BY v'"
            })
    void aPartitioningThatDoesNotSuitItsColumnIsIgnored(String create) throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute(RESERVE, create, "INSERT INTO t SELECT 'text ' || X, 4 - X FROM SYSTEM_RANGE(1, 3)");
            assertThat(db.rows("SELECT v FROM t", "SELECT total_partitions FROM INFORMATION_SCHEMA.TABLE_STORAGE"))
                    .containsExactly("1", "2", "3", "0");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE other(a INT DEFAULT (SELECT MAX(a) FROM t))",
                "CREATE TABLE other(a INT DEFAULT (SELECT MAX(a) FROM nested))",
                "CREATE TABLE other(a INT CHECK (a IN (SELECT a FROM latest)))",
                "CREATE DOMAIN known AS INT CHECK (VALUE IN (SELECT a FROM t))",
                "CREATE MATERIALIZED VIEW theirs AS TABLE nested"
            })
    void aTableThatMoreThanViewsReadIsNotReplaced(String reader) throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute(
                    "CREATE TABLE t(a INT) AS VALUES 1",
                    "CREATE VIEW latest AS SELECT (SELECT MAX(a) FROM t) a",
                    "CREATE VIEW nested AS TABLE latest",
                    reader,
                    RESERVE);
            assertThat(db.error("CREATE OR REPLACE TABLE t AS SELECT 2 a"))
                    .startsWith("90107")
                    .endsWith("reads it");
            assertThat(db.rows("TABLE t")).containsExactly("1");
        }
    }
}
