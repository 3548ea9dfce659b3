package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries whose answers differ between H2's releases, so that no golden file can hold them. Runs on each release. */
class ReleaseDifferencesTest {
    private static final List<String> TABLES = List.of(
            "SET TIME ZONE '+05:00'",
            "CREATE TABLE t(id INT PRIMARY KEY, n INT, since DATE, zoned TIMESTAMP WITH TIME ZONE, clock TIME,"
                    + " size ENUM('z', 'b', 'm', 'a'), bytes VARBINARY) AS SELECT x, MOD(x * 7, 11),"
                    + " DATE '2023-12-31' + x, DATE '2023-12-31' + x, TIME '00:00:00', MOD(x, 4) + 1, X'C3A9'"
                    + " FROM (SELECT CAST(x AS INT) x FROM SYSTEM_RANGE(1, 40))",
            "CREATE TABLE texts(number CHAR(3), since VARCHAR(20), size CHAR(1)) AS VALUES"
                    + " ('9', '2024-1-9', 'z'), ('10', '2024-1-10', 'a'), ('1', '2024-01-02', 'b'),"
                    + " ('2', '2024-1-1', 'm'), ('30', '2024-01-30', 'm')",
            "CREATE TABLE twice(n INT) AS SELECT MOD(x, 5) FROM SYSTEM_RANGE(1, 40)",
            "CREATE INDEX ON twice(n)",
            "CREATE INDEX ON twice(n DESC)");

    /** Each query, and the releases that accelerate all of it, as a pattern. */
    static Stream<Arguments> queries() {
        String none = "";
        String all = ".*";
        String oldest = "2.3.*";
        String later = "2.[^3].*";
        String newest = "2.5.*";
        return Stream.of(
                Arguments.of("SELECT id FROM t WHERE since IN (SELECT since FROM texts)", none),
                Arguments.of("SELECT id FROM t WHERE size IN (SELECT size FROM texts)", none),
                Arguments.of("SELECT id FROM t WHERE n IN (SELECT number FROM texts)", none),
                Arguments.of("SELECT number FROM texts WHERE size IN (SELECT size FROM texts)", all),
                Arguments.of("SELECT id FROM t WHERE id IN (1, 1e30)", none),
                Arguments.of("SELECT id FROM t WHERE id IN (1, 2.5)", all),
                Arguments.of("SELECT id FROM t WHERE zoned IN (SELECT since FROM t)", later),
                Arguments.of("SELECT id FROM t WHERE since NOT IN (SELECT zoned FROM t WHERE n > 1)", later),
                Arguments.of("SELECT id FROM t WHERE clock IN (SELECT CAST(since AS TIMESTAMP) FROM t)", later),
                Arguments.of("SELECT number FROM texts WHERE since IN (SELECT zoned FROM t)", later),
                Arguments.of("SELECT id FROM t WHERE since IN (SELECT CAST(since AS TIMESTAMP) FROM t)", all),
                Arguments.of("SELECT COUNT(*) FROM (SELECT n FROM t) WHERE n IN (SELECT n / 3.0 FROM t)", newest),
                Arguments.of("SELECT COUNT(*) FROM t a JOIN t b ON a.id = ANY(ARRAY[b.n + 0.4, b.n])", newest),
                Arguments.of("SELECT id FROM t WHERE id IN (SELECT n FROM t ORDER BY id) ORDER BY id", oldest),
                Arguments.of("SELECT id FROM t WHERE id IN (SELECT n FROM t ORDER BY id LIMIT 5) ORDER BY id", all),
                Arguments.of("SELECT n FROM twice WHERE n IN (3, 1, 4) ORDER BY n DESC", later),
                Arguments.of("SELECT n FROM twice WHERE n IN (SELECT n FROM t) ORDER BY n DESC", later),
                Arguments.of("SELECT n FROM twice WHERE n = ANY(ARRAY[3, 1]) ORDER BY n DESC", later),
                Arguments.of("SELECT id FROM t WHERE id IN (3, 1, 4) ORDER BY id DESC", all),
                Arguments.of("SELECT LENGTH(bytes), CONCAT(CONCAT(n, id), since) FROM t ORDER BY n, n DESC, id", all));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("queries")
    void givesTheAnswerOfThisRelease(String query, String acceleratedOn) throws SQLException {
        try (TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT)) {
            for (String sql : TABLES) {
                databases.execute(sql);
            }
            Client plain = databases.plain(Login.MAIN);
            Outcome actual = databases.accelerated(Login.MAIN).run(query);
            assertThat(plain.run(query)
                            .difference(actual, Tolerance.EXACT, () -> RowOrder.ifVisible(plain.connection(), query)))
                    .isEmpty();

            boolean whole = databases
                    .acceleration(query)
                    .map(Acceleration::mode)
                    .filter(Acceleration.FULL_QUERY::equals)
                    .isPresent();
            String release = plain.connection().getMetaData().getDatabaseProductVersion();
            assertThat(whole).as("FULL_QUERY on " + release).isEqualTo(release.matches(acceleratedOn));
        }
    }
}
