package dev.biengine.sqltests.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Any two types of one kind compare as in plain H2, in each place where the translation picks their common type. */
class TypePairsTest {
    private static final List<String> QUERIES = List.of(
            "SELECT p.id, q.id, p.a = q.b, p.a < q.b FROM t p, t q",
            "SELECT p.id, q.id FROM t p JOIN t q ON p.a = q.b",
            "SELECT id, a IN (SELECT b FROM t WHERE id > 0) FROM t",
            "SELECT id, a > ALL (SELECT b FROM t WHERE id > 1), a <> ANY (SELECT b FROM t WHERE id = 1) FROM t");

    /** Some types, and values that are equal in some of them and not in others. */
    static Stream<Arguments> kinds() {
        return Stream.of(
                Arguments.of(
                        List.of("INT", "BIGINT", "NUMERIC(20, 2)", "REAL", "DOUBLE", "DECFLOAT(20)"),
                        List.of("1", "0.1", "16777216", "16777217")),
                Arguments.of(
                        List.of("CHAR(1)", "CHAR(3)", "VARCHAR(3)", "VARCHAR_IGNORECASE(3)"),
                        List.of("'a'", "'A'", "'a  '", "'B'")),
                Arguments.of(
                        List.of("DATE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE"),
                        List.of(
                                "DATE '2024-01-01'",
                                "TIMESTAMP '2024-01-01 01:00:00'",
                                "TIMESTAMP WITH TIME ZONE '2024-01-01 01:00:00+01'")),
                Arguments.of(
                        List.of("INTERVAL DAY", "INTERVAL HOUR"), List.of("INTERVAL '1' DAY", "INTERVAL '25' HOUR")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("kinds")
    void compareAsInPlainH2(List<String> types, List<String> values) throws SQLException {
        try (Trial trial = new Trial("", Sizes.DEFAULT)) {
            for (String first : types) {
                for (String second : types) {
                    trial.write("CREATE TABLE t(id INT, a " + first + ", b " + second + ")");
                    trial.write("INSERT INTO t(id) VALUES 0");
                    for (int row = 0; row < values.size(); row++) {
                        trial.write("INSERT INTO t VALUES (%d, %s, %<s)".formatted(row + 1, values.get(row)));
                    }
                    for (String sql : QUERIES) {
                        Trial.Verdict verdict = trial.judge(Query.of(sql, Tolerance.EXACT));
                        String label = first + " and " + second + ": " + sql;
                        assertThat(verdict.difference()).as(label).isEmpty();
                        Acceleration acceleration = verdict.acceleration().orElseThrow();
                        if (!acceleration.toString().contains("texts are compared as another type")) {
                            assertThat(acceleration.mode()).as(label).isEqualTo(Acceleration.FULL_QUERY);
                        }
                    }
                    trial.write("DROP TABLE t");
                }
            }
        }
    }
}
