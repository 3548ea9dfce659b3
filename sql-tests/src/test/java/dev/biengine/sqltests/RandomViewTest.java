package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Reuse;
import dev.biengine.tools.Sql;
import dev.biengine.tools.StockH2;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A generated materialized view, and queries that it covers, between random writes and transactions in two sessions.
 * {@code -Dviews.rounds} sets how many seeds run.
 */
class RandomViewTest {
    private static final List<String> FROMS = List.of(
            "f",
            "f JOIN d ON f.k = d.k",
            "f LEFT JOIN d ON f.k = d.k AND d.size > 1",
            "d LEFT JOIN f ON f.k = d.k",
            "f JOIN d ON f.k = d.k LEFT JOIN d e ON e.k = f.i");
    private static final List<String> VIEW_FILTERS =
            List.of("TRUE", "i > -3", "(n IS NULL OR s <> 'b')", "sold >= DATE '2025-01-05' AND x < 8");
    private static final List<String> MEASURES = List.of(
            "COUNT(*)",
            "COUNT(n)",
            "SUM(i)",
            "SUM(b)",
            "SUM(n * i)",
            "SUM(x)",
            "AVG(i)",
            "AVG(n)",
            "AVG(x)",
            "MIN(s)",
            "MAX(n)",
            "MIN(sold)",
            "MAX(x)",
            "EVERY(i > 0)",
            "SUM(CASE WHEN i > 1 THEN n ELSE 0 END)",
            "COUNT(*) FILTER (WHERE s = 'a')");
    private static final List<Key> FACT_KEYS = List.of(
            new Key("f.k", "MOD(f.k, 2)", "f.k IN (1, 3)"),
            new Key("s", "COALESCE(UPPER(s), '-')", "s > 'a'"),
            new Key("sold", "DATE_TRUNC(MONTH, sold)", "sold > DATE '2025-02-01'"),
            new Key("n", "n * 2", "n <= 1.5"),
            new Key("i + 1", "SIGN(i + 1)", "i + 1 IS NOT NULL"));
    private static final Key DIMENSION_KEY = new Key("d.name", "LEFT(d.name, 1)", "d.name <> 'x2'");

    /** A key of a view, a coarser one, and a filter on it. */
    private record Key(String sql, String coarser, String filter) {}

    private final List<String> log = new ArrayList<>();
    private Random random;
    private TwinDatabases databases;
    private int nextId = 1000;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("views.rounds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rewrittenQueriesGivePlainH2sAnswer(int seed) throws SQLException {
        random = new Random(seed * 7919L);
        String from = pick(FROMS) + " WHERE " + pick(VIEW_FILTERS);
        List<Key> keys =
                some(Stream.concat(FACT_KEYS.stream(), Stream.of(DIMENSION_KEY).filter(key -> from.contains("JOIN")))
                        .toList());
        boolean grouped = random.nextInt(4) > 0;
        List<String> measures = Stream.concat(Stream.of(pick(MEASURES)), some(MEASURES).stream())
                .toList();
        List<String> keyTexts = keys.stream().map(Key::sql).toList();
        String definition = grouped
                ? select(keyTexts, measures, from)
                : "SELECT f.k, i, b, n, x, s, sold" + (from.contains("JOIN") ? ", d.name" : "") + " FROM " + from;
        try (TwinDatabases twins = new TwinDatabases("", Sizes.TINY)) {
            databases = twins;
            createTables();
            log.add(definition);
            Sql.execute(twins.plain(Login.MAIN).connection(), "CREATE VIEW v AS " + definition);
            Sql.execute(twins.accelerated(Login.MAIN).connection(), "CREATE MATERIALIZED VIEW v AS " + definition);
            Login reader = Login.admin("reader");
            run(
                    reader,
                    "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL "
                            + pick(List.of("READ COMMITTED", "SNAPSHOT")));
            Sql.execute(twins.accelerated(reader).connection(), "SET BI_QUERY_CACHE TRUE");
            for (int step = 0; step < 30; step++) {
                run(Login.MAIN, write());
                if (random.nextInt(3) == 0) {
                    run(pick(List.of(Login.MAIN, reader)), pick(List.of("BEGIN", "BEGIN", "COMMIT", "ROLLBACK")));
                }
                String query = random.nextInt(4) == 0 ? "SELECT * FROM v" : coveredQuery(keys, measures, from);
                for (Login login : List.of(Login.MAIN, reader, reader)) {
                    run(login, query);
                    Reuse reuse = twins.reuse(query);
                    if (!(reuse.cacheHit() && login.equals(reader))) {
                        assertThat(reuse.views())
                                .as("%s", String.join(";\n", log))
                                .containsExactly("V");
                    }
                }
            }
        }
    }

    @Test
    void plainH2OpensTheFileAndAnswersCurrently(@TempDir Path folder) throws SQLException {
        String url = "jdbc:h2:" + folder.resolve("db");
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.execute(
                    connection, "CREATE TABLE m(v INT) AS VALUES 1, 2; ALTER BI_CAPACITY SET OPTIONS (size_gb = 1)");
            Sql.execute(connection, "CREATE MATERIALIZED VIEW total AS SELECT SUM(v) v FROM m");
        }
        try (Connection connection = StockH2.connect(url, new Properties())) {
            Sql.execute(connection, "INSERT INTO m VALUES 10");
            assertThat(Answer.of(connection, "SELECT v FROM total").rows()).containsExactly(List.of(13L));
        }
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.execute(connection, "SET BI_ENGINE ALWAYS");
            assertThat(Answer.of(connection, "SELECT SUM(v) FROM m").rows()).containsExactly(List.of(13L));
            assertThat(Reuse.of(connection, "SELECT SUM(v) FROM m").views()).containsExactly("TOTAL");
        }
    }

    private void createTables() throws SQLException {
        run(Login.MAIN, "CREATE TABLE d(k INT, name VARCHAR(5), size INT)");
        run(Login.MAIN, "INSERT INTO d VALUES (0, 'x1', 1), (1, 'x2', 2), (2, NULL, 3), (3, 'y1', 4), (3, 'y2', NULL)");
        run(
                Login.MAIN,
                "CREATE TABLE f(id INT PRIMARY KEY, k INT, i INT, b BIGINT, n DECIMAL(6, 2), x DOUBLE, s VARCHAR(3), sold DATE)");
        for (int rows = random.nextInt(300); rows > 0; rows--) {
            run(Login.MAIN, "INSERT INTO f VALUES " + row(nextId++));
        }
    }

    private String coveredQuery(List<Key> keys, List<String> measures, String from) {
        List<String> groups = some(keys).stream()
                .map(key -> random.nextBoolean() ? key.sql() : key.coarser())
                .toList();
        String filters = some(keys).stream()
                .filter(key -> random.nextBoolean())
                .map(key -> " AND " + key.filter())
                .collect(Collectors.joining());
        return select(
                groups,
                Stream.concat(Stream.of(pick(measures)), some(measures).stream())
                        .toList(),
                from + filters);
    }

    private static String select(List<String> keys, List<String> measures, String from) {
        List<String> columns = new ArrayList<>();
        Stream.concat(keys.stream(), measures.stream()).forEach(column -> columns.add(column + " c" + columns.size()));
        return "SELECT " + String.join(", ", columns) + " FROM " + from
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
    }

    private String write() {
        int id = 1000 + random.nextInt(nextId - 999);
        return switch (random.nextInt(9)) {
            case 0 -> "DELETE FROM f WHERE id BETWEEN " + id + " AND " + (id + random.nextInt(40));
            case 1 -> "DELETE FROM f WHERE i = " + random.nextInt(9);
            case 2, 3 -> "MERGE INTO f VALUES " + row(id);
            case 4 -> "MERGE INTO f VALUES " + row(random.nextInt(1000));
            case 5 -> "UPDATE d SET name = 'z" + random.nextInt(3) + "' WHERE k = " + random.nextInt(4);
            default ->
                IntStream.rangeClosed(0, random.nextInt(30))
                        .mapToObj(row -> row(nextId++))
                        .collect(Collectors.joining(", ", "MERGE INTO f VALUES ", ""));
        };
    }

    private String row(int id) {
        return Stream.of(
                        random.nextInt(5),
                        random.nextInt(15) - 5,
                        random.nextInt(50) == 0 ? random.nextLong() : random.nextInt(100),
                        random.nextInt(12) / 4.0,
                        random.nextInt(90) / (random.nextInt(50) == 0 ? 1000.0 : 10.0),
                        "'" + pick(List.of("a", "b", "B", "c" + random.nextInt(20))) + "'",
                        "DATE '2025-01-01' + " + random.nextInt(70))
                .map(value -> random.nextInt(8) == 0 ? "NULL" : value.toString())
                .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
    }

    private void run(Login login, String sql) throws SQLException {
        log.add("/* " + login.session() + " */ " + sql);
        Outcome expected = databases.plain(login).run(sql);
        assertThat(expected).as(sql).isNotInstanceOf(Outcome.Failed.class);
        assertThat(expected.difference(
                        databases.accelerated(login).run(sql), Tolerance.EXACT, () -> Optional.of(RowOrder.ANY)))
                .as("%s", String.join(";\n", log))
                .isEmpty();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> some(List<T> choices) {
        return choices.stream().filter(choice -> random.nextBoolean()).toList();
    }
}
