package dev.biengine.sqltests.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.ClassPath;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.sqltests.Outcome;
import dev.biengine.sqltests.Sizes;
import dev.biengine.sqltests.TwinDatabases;
import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds every definition of a function, and every operator on every type, to plain H2 on random and extreme values.
 * {@code -Dcatalogue.seed} picks other values and operands, and {@code -Dcatalogue} the definitions whose names contain it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CatalogueTest {
    private static final int SEED = Integer.getInteger("catalogue.seed", 1);
    private static final String[] ZONES = {"UTC", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe"};
    private static final int ROWS_PER_PART = 8;

    private final Random random = new Random(SEED);
    private final Samples samples = new Samples(random, SEED % 2 == 0);
    private TwinDatabases twins;

    @BeforeAll
    void load() throws SQLException {
        twins = new TwinDatabases("", Sizes.DEFAULT);
        twins.execute("CREATE TABLE t" + Samples.TABLE);
        twins.execute(IntStream.range(0, Samples.ALL_ROWS)
                .mapToObj(samples::row)
                .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", "")));
        twins.execute("CREATE TABLE tame AS SELECT * FROM t WHERE id < " + Samples.TAME_ROWS);
        twins.execute("CREATE TABLE extreme AS SELECT * FROM t WHERE id >= " + (Samples.TAME_ROWS - ROWS_PER_PART));
    }

    @AfterAll
    void close() throws SQLException {
        twins.close();
    }

    @Test
    void everyDefinitionHasCalls() throws IOException {
        List<String> definitions = ClassPath.from(getClass().getClassLoader())
                .getTopLevelClassesRecursive(ScalarFunction.class.getPackageName())
                .stream()
                .map(ClassPath.ClassInfo::load)
                .filter(type -> ScalarFunction.class.isAssignableFrom(type) && !type.isInterface())
                .flatMap(type -> type.isEnum()
                        ? Stream.of(type.getEnumConstants()).map(constant -> type.getSimpleName() + "." + constant)
                        : Stream.of(type.getSimpleName()))
                .toList();

        assertThat(definitions).contains("RealFunction.SIN", "Like").isSubsetOf(calls().keySet());
    }

    Stream<String> definitions() throws IOException {
        return calls().keySet().stream().filter(name -> name.contains(System.getProperty("catalogue", "")));
    }

    @ParameterizedTest
    @MethodSource("definitions")
    void givesTheValuesAndErrorsOfH2(String definition) throws IOException, SQLException {
        List<String> faults = new ArrayList<>();
        for (String template : calls().get(definition)) {
            boolean hadKernel = template.startsWith("~");
            for (String call : samples.fill(template.replaceFirst("^~", ""))) {
                twins.execute("SET TIME ZONE '" + ZONES[random.nextInt(ZONES.length)] + "'");
                String select = "SELECT id, " + call + " FROM ";
                hadKernel = (compare(select + "tame", faults) && !hadKernel && hasKernel(select + "tame")) || hadKernel;
                // One row's error would hide the values of the others.
                boolean fails = !compare(select + "extreme", faults);
                for (int first = Samples.TAME_ROWS; fails && first < Samples.ALL_ROWS; first += 2 * ROWS_PER_PART) {
                    compare(select + "extreme WHERE id + 0 = " + (first + random.nextInt(2 * ROWS_PER_PART)), faults);
                }
            }
            if (!hadKernel && !hasAnyKernel(template)) {
                faults.add(template + " has no kernel");
            }
        }
        assertThat(faults).isEmpty();
    }

    Stream<String> columns() {
        return Stream.concat(
                Samples.membersOf("any").stream(),
                Stream.of(
                        "utc",
                        "sec",
                        "few",
                        "ints",
                        "UPPER(s)",
                        "big * n",
                        "EXTRACT(EPOCH FROM tz)",
                        "CASE WHEN id > 9 THEN big ELSE 0 END",
                        "DATEADD(MONTH, 1, tz)"));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void operatorsTakeEveryForm(String value) throws SQLException {
        List<String> faults = new ArrayList<>();
        String rows = "(SELECT id, flag, " + value + " v FROM t)";
        String others = "(SELECT id, " + value + " v FROM extreme)";
        for (String query : List.of(
                "SELECT MIN(id), COUNT(*) FROM %1$s GROUP BY v",
                "SELECT flag, MIN(v), MAX(v), COUNT(DISTINCT v) FROM %1$s GROUP BY flag",
                "SELECT flag, SUM(v), AVG(v), SUM(DISTINCT v) FROM %1$s WHERE v IS OF (NUMERIC, INTERVAL DAY TO SECOND) GROUP BY flag",
                "SELECT flag, PERCENTILE_DISC(0.3) WITHIN GROUP (ORDER BY v), MEDIAN(v) FROM %1$s GROUP BY flag",
                "SELECT id, v FROM %1$s ORDER BY v, id LIMIT 70",
                "SELECT id, v FROM %1$s WHERE flag ORDER BY v DESC NULLS LAST, id LIMIT 5",
                "SELECT id, RANK() OVER (ORDER BY v), LAG(v) OVER (PARTITION BY flag ORDER BY id) FROM %1$s",
                "SELECT a.id, b.id FROM %1$s a JOIN %2$s b ON a.v = b.v",
                "SELECT a.id, COUNT(b.id) FROM %2$s a LEFT JOIN %2$s b ON a.v < b.v GROUP BY a.id",
                "SELECT id FROM %2$s WHERE v IN (SELECT v FROM %1$s WHERE flag)",
                "SELECT id, v FROM %2$s UNION ALL SELECT id, v FROM %1$s WHERE v IS NOT NULL",
                "SELECT id FROM %1$s WHERE v >= (SELECT v FROM %2$s WHERE id = 1095)")) {
            compare(query.formatted(rows, others), faults);
        }
        assertThat(faults).isEmpty();
    }

    /** Tries more operands, for a call whose first ones were all in error or of a type without a kernel. */
    private boolean hasAnyKernel(String template) throws SQLException {
        for (int attempt = 0; attempt < 8; attempt++) {
            for (String call : samples.fill(template)) {
                if (hasKernel("SELECT id, " + call + " FROM tame")) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean hasKernel(String sql) throws SQLException {
        String plan =
                twins.accelerated(Login.MAIN).run("EXPLAIN ANALYZE " + sql).toString();
        return plan.contains("segments:") && !plan.contains("H2 computed for each row");
    }

    /** Returns whether H2 has an answer. */
    private boolean compare(String sql, List<String> faults) throws SQLException {
        Outcome expected = twins.plain(Login.MAIN).run(sql);
        expected.difference(twins.accelerated(Login.MAIN).run(sql), Tolerance.EXACT, () -> Optional.of(RowOrder.ANY))
                .ifPresent(difference -> faults.add(sql + ": " + difference));
        String acceleration =
                twins.acceleration(sql).map(Acceleration::toString).orElse("");
        if (acceleration.contains("Internal error")) {
            faults.add(sql + ": " + acceleration);
        }
        return expected instanceof Outcome.Rows;
    }

    private static Map<String, List<String>> calls() throws IOException {
        Map<String, List<String>> calls = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Path.of("src/test/resources/catalogue/calls.txt"))) {
            if (!line.startsWith("#")) {
                String[] parts = line.split(": ", 2);
                calls.put(parts[0], List.of(parts[1].split("; ")));
            }
        }
        return calls;
    }
}
