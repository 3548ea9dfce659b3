package dev.biengine.plugin.snapshot;

import static dev.biengine.plugin.testing.Client.Route.DRIVER_MANAGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.PrintingLog;
import dev.biengine.plugin.testing.TestConnection;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a JVM of its own can show: a small heap, a killed process, and the log. */
class SurvivalTest {
    private static final String ALWAYS = "SET BI_ENGINE ALWAYS";
    private static final String MODES = """
            SELECT (bi_engine_statistics).acceleration_mode, COUNT(*) FROM INFORMATION_SCHEMA.JOBS
            WHERE query LIKE 'SELECT SUM%' GROUP BY 1""";

    /** The table takes 130 MB, and H2 closes an in-memory database that runs out of heap. */
    @Test
    void aTableIsTruncatedAndReloadedInAHeapThatFitsOneCopy() throws Exception {
        List<String> statements =
                new ArrayList<>(List.of(TestConnection.RESERVE, ALWAYS, "CREATE TABLE t(v INT, pad VARCHAR)"));
        for (int copy = 1; copy <= 3; copy++) {
            statements.addAll(List.of(
                    "TRUNCATE TABLE t",
                    "INSERT INTO t SELECT " + copy + ", X FROM SYSTEM_RANGE(1, 20000)",
                    // H2 itself would keep the rows that an INSERT selects, with its compiled statement.
                    "UPDATE t SET pad = SPACE(6500) || pad",
                    "SELECT SUM(v) FROM t"));
        }
        statements.add(MODES);

        assertThat(ForkedJvm.withPlugin("-Xmx220m", "-XX:+UseG1GC")
                        .run(DRIVER_MANAGER, "jdbc:h2:mem:small", statements.toArray(String[]::new)))
                .containsExactly("20000", "40000", "60000", "FULL_QUERY|3");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 40})
    void theFileOpensWholeAfterAKill(int acknowledged, @TempDir Path folder) throws Exception {
        String url = "jdbc:h2:" + folder.resolve("killed") + ";WRITE_DELAY=0";
        Process writer = ForkedJvm.withPlugin().start(DRIVER_MANAGER, url, transfersAndAlters());
        try (BufferedReader output = writer.inputReader()) {
            for (int transfer = 1; transfer <= acknowledged; transfer++) {
                assertThat(output.readLine()).isEqualTo("200000|" + transfer);
            }
        } finally {
            // On Unix this is SIGKILL.
            writer.destroyForcibly();
        }
        assertThat(writer.waitFor()).isNotZero();
        Path copy = Files.copy(folder.resolve("killed.mv.db"), folder.resolve("copy.mv.db"));
        String check = "SELECT SUM(v), COUNT(*), MAX(turn) >= " + acknowledged + " FROM account";

        assertThat(ForkedJvm.plainH2().run(DRIVER_MANAGER, "jdbc:h2:" + copy.resolveSibling("copy"), check))
                .containsExactly("200000|2000|TRUE");
        try (TestConnection reopened = TestConnection.open(url)) {
            assertThat(reopened.rows(ALWAYS, check, MODES)).containsExactly("200000|2000|TRUE", "FULL_QUERY|1");
        }
    }

    @Test
    void aReservationLargerThanTheMachineIsStoredAsGivenAndLogged() throws Exception {
        List<String> output = ForkedJvm.withPlugin(PrintingLog.OPTION, "-Dslf4j.internal.verbosity=WARN")
                .run(
                        DRIVER_MANAGER,
                        "jdbc:h2:mem:huge",
                        "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1048576)",
                        "SELECT size FROM INFORMATION_SCHEMA.BI_CAPACITIES");

        assertThat(output).hasSize(2).endsWith("1125899906842624");
        assertThat(output.get(0))
                .matches("The reservation of 1125899906842624 bytes is capped at the \\d+ that this machine can hold");
    }

    private static String[] transfersAndAlters() {
        List<String> statements = new ArrayList<>(List.of(
                "CREATE TABLE account(id INT PRIMARY KEY, v INT, turn INT, note VARCHAR(1))",
                "INSERT INTO account SELECT X, 100, 0, '' FROM SYSTEM_RANGE(1, 2000)",
                "CREATE TABLE rebuilt AS SELECT X FROM SYSTEM_RANGE(1, 200)",
                TestConnection.RESERVE,
                ALWAYS,
                "SET AUTOCOMMIT OFF"));
        for (int turn = 1; turn < 1000; turn++) {
            statements.addAll(List.of(
                    "UPDATE account SET v = v + 1, turn = %d WHERE MOD(id, 20) = %d".formatted(turn, turn % 20),
                    "UPDATE account SET v = v - 100 WHERE id = " + turn,
                    "COMMIT",
                    "SELECT SUM(v), MAX(turn) FROM account",
                    "ALTER BI_CAPACITY SET OPTIONS (size_gb = %d)".formatted(1 + turn % 2),
                    "ALTER TABLE account ALTER note VARCHAR(%d)".formatted(turn + 1),
                    "ALTER TABLE rebuilt " + (turn % 2 == 0 ? "DROP extra" : "ADD extra INT")));
        }
        return statements.toArray(String[]::new);
    }
}
