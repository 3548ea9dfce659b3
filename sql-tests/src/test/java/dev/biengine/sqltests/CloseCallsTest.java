package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generated decimal arithmetic, on numbers that often tie or all but tie, gives every digit of plain H2's answer where
 * estimates settle the other rows. {@code -Dclose.rounds} sets how many seeds run.
 */
class CloseCallsTest {
    private static final int QUERIES = 100;
    private static final String TABLE = """
            CREATE TABLE t(id INT, g INT, d DOUBLE, e DOUBLE, s DOUBLE, n NUMERIC(9, 2), m NUMERIC(12, 4), i INT, b BIGINT,
              w DOUBLE, z DOUBLE, r REAL, f DECFLOAT(20)) AS
            SELECT x, MOD(x, 7),
              CASE MOD(x, 4) WHEN 0 THEN MOD(x, 41) / ten WHEN 1 THEN MOD(x, 23) / (ten - 7) WHEN 2 THEN SIN(x) * 5
                ELSE NULLIF(MOD(x, 13) * (1 / ten), 0) END,
              1 + MOD(x, 29) * (1 / ten), MOD(x * 7, 997) / 100.0, NULLIF(MOD(x * 13, 1009) - 300, 25) / 100.0,
              (1 + MOD(x * 931, 50021)) / 10000.0, MOD(x * 17, 510) - 102, x * 1000003,
              CASE MOD(x, 30) WHEN 0 THEN 1e300 WHEN 1 THEN -1e300 WHEN 2 THEN 1e-300 WHEN 3 THEN 4.9e-324 WHEN 4 THEN 1e17
                WHEN 5 THEN 0 WHEN 6 THEN 1e-200 ELSE COS(x) END,
              CASE MOD(x, 9) WHEN 0 THEN 'NaN' WHEN 1 THEN 'Infinity' WHEN 2 THEN '-Infinity' ELSE '' || MOD(x, 5) / (ten - 7) END,
              MOD(x, 19) / 10.0, MOD(x, 9) / 7.0
            FROM (SELECT CAST(x AS INT) x, CAST(10 AS DOUBLE) ten FROM SYSTEM_RANGE(1, 150))""";

    private Random random;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("close.rounds", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersHaveAllDigits(int seed) throws SQLException {
        random = new Random(seed * 7919L);
        int accelerated = 0;
        try (TwinDatabases twins = new TwinDatabases("", seed % 2 == 0 ? Sizes.TINY : Sizes.DEFAULT)) {
            twins.execute(TABLE);
            for (int count = 0; count < QUERIES; count++) {
                String sql = query();
                Outcome expected = twins.plain(Login.MAIN).run(sql);
                Outcome actual = twins.accelerated(Login.MAIN).run(sql);
                assertThat(expected.difference(actual, Tolerance.EXACT, () -> Optional.of(RowOrder.ANY)))
                        .as(sql)
                        .isEmpty();
                if (expected instanceof Outcome.Rows) {
                    Acceleration acceleration = twins.acceleration(sql).orElseThrow();
                    assertThat(acceleration.toString()).as(sql).doesNotContain("Internal error");
                    accelerated += acceleration.mode().equals(Acceleration.FULL_QUERY) ? 1 : 0;
                }
            }
        }
        assertThat(accelerated).isGreaterThan(QUERIES * 3 / 4);
    }

    private String query() {
        String number = number(1 + random.nextInt(3));
        String comparison = pick(" < ", " <= ", " = ", " <> ", " > ", " >= ", " IS DISTINCT FROM ");
        return switch (random.nextInt(10)) {
            case 0, 1 -> "SELECT id, " + number + comparison + number(random.nextInt(3)) + " FROM t";
            case 2 -> "SELECT id FROM t WHERE " + number + comparison + nearly(number);
            case 3, 4 -> "SELECT id, " + rounded(number) + " FROM t";
            case 5 ->
                "SELECT g, MIN(" + number + "), MAX(" + number(2) + "), " + pick("SUM(", "AVG(")
                        + pick("n", "m * n", "b", "i") + " / " + pick("m", "-m", "0.7", "NULLIF(n, 0)", "b * 1.0")
                        + ") FROM t GROUP BY g";
            case 6 ->
                "SELECT id, " + number + " v FROM t ORDER BY v" + pick("", " DESC")
                        + pick(" NULLS FIRST", " NULLS LAST") + ", id LIMIT " + (1 + random.nextInt(15));
            case 7 -> "SELECT id, " + pick(number, "COALESCE(d, 0.0)", "COALESCE(z, 1.5)") + " IN (0, 0.3, 3) FROM t";
            case 8 ->
                "SELECT p.id, COUNT(*) FROM (SELECT id, "
                        + pick("d * 3.0", "d / e", "n / m", "d + e - s", "d", "COALESCE(z, 0.0)")
                        + " k FROM t) p JOIN (SELECT "
                        + pick("n", "b", "COALESCE(d, 0.3)") + " k FROM t WHERE id < 40) q ON p.k" + pick(" = ", " < ")
                        + "q.k GROUP BY p.id";
            default ->
                "SELECT id, MAX(" + number
                        + ") OVER (PARTITION BY g), LAG(COALESCE(d, 0.0), 1, 0.25) OVER (ORDER BY id),"
                        + " COUNT(*) OVER (ORDER BY COALESCE(d, 0.5) RANGE BETWEEN 0.1 PRECEDING AND 0.2 FOLLOWING) FROM t";
        };
    }

    private String nearly(String number) {
        return pick("(SELECT %s FROM t WHERE id = " + random.nextInt(150) + ")", "%s * 3.0 / 3", "%s + 1e-25", "0.3")
                .formatted(number);
    }

    private String rounded(String number) {
        return pick(
                        "ROUND(%s)",
                        "ROUND(%s, " + (random.nextInt(9) - 1) + ")",
                        "FLOOR(%s)",
                        "CEIL(%s)",
                        "TRUNC(%s, " + random.nextInt(2) + ")",
                        "CAST(%s AS NUMERIC(30, " + random.nextInt(4) + "))",
                        "CAST(%s AS BIGINT)",
                        "CAST(%s AS DOUBLE)")
                .formatted(number);
    }

    private String number(int depth) {
        if (depth == 0) {
            return random.nextInt(4) == 0
                    ? pick("0.1", "0.3", "3", "1.609", "2.5", "0.0", "1e20", "1e-150", "CAST(0.1 AS DOUBLE)")
                    : pick("d", "d", "d", "e", "e", "s", "n", "n", "m", "i", "b", "w", "z", "r", "f");
        }
        String first = number(depth - 1);
        String second = number(random.nextInt(depth));
        return switch (random.nextInt(12)) {
            case 0, 1, 2 ->
                "(" + first + " / " + pick("e", "m", "0.3", "2.5", "(e * 0.7)", "NULLIF(i, 0)", "NULLIF(w, 0)") + ")";
            case 3 -> pick("ABS(", "-(") + first + ")";
            case 4 -> pick("COALESCE(", "GREATEST(", "LEAST(") + first + ", " + second + ")";
            case 5 -> "CASE WHEN d <> 0 THEN " + first + " / d ELSE " + second + " END";
            default -> "(" + first + pick(" + ", " - ", " * ") + second + ")";
        };
    }

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }
}
