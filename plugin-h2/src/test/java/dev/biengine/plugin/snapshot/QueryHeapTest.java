package dev.biengine.plugin.snapshot;

import static dev.biengine.plugin.testing.Client.Route.DRIVER_MANAGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.TestConnection;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query that the heap cannot hold runs in H2, and the JVM never runs out of memory on the way. */
class QueryHeapTest {
    /** The accelerator stores one side, and H2 looks each row up. */
    private static final String JOIN = """
            SELECT MAX(a.x + b.x) FROM SYSTEM_RANGE(1, %1$d) a JOIN SYSTEM_RANGE(1, %1$d) b ON b.x = a.x JOIN one ON id = 1""";

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
    void theShareOfTheHeapShrinksAsADatabaseFillsIt(String collector) throws Exception {
        List<String> output = ForkedJvm.withPlugin("-Xmx200m", collector, "-XX:+ExitOnOutOfMemoryError")
                .run(
                        DRIVER_MANAGER,
                        "jdbc:h2:mem:full",
                        TestConnection.RESERVE,
                        "SET BI_ENGINE ALWAYS",
                        "CREATE TABLE one(id INT PRIMARY KEY) AS VALUES 1",
                        JOIN.formatted(1_600_000),
                        JOIN.formatted(3_000_000),
                        "CREATE TABLE ballast(pad VARCHAR) AS SELECT X FROM SYSTEM_RANGE(1, 20000)",
                        "UPDATE ballast SET pad = SPACE(6500) || pad",
                        JOIN.formatted(1_600_001),
                        JOIN.formatted(100_000),
                        """
                        SELECT (bi_engine_statistics).acceleration_mode, CASE WHEN CARDINALITY((bi_engine_statistics).bi_engine_reasons) > 0
                            THEN ((bi_engine_statistics).bi_engine_reasons[1]).code END
                        FROM INFORMATION_SCHEMA.JOBS
                        WHERE query LIKE 'SELECT MAX%' ORDER BY creation_time""");
        assertThat(output)
                .containsExactly(
                        "3200000",
                        "6000000",
                        "3200002",
                        "200000",
                        "FULL_QUERY|null",
                        "BI_ENGINE_DISABLED|INPUT_TOO_LARGE",
                        "BI_ENGINE_DISABLED|INPUT_TOO_LARGE",
                        "FULL_QUERY|null");
    }
}
