package dev.biengine.tools.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnswerComparisonTest {
    private static final String ORDERED =
            "SELECT * FROM (VALUES (1, 'a'), (1, 'b'), (2, 'c'), (3, 'd'), (3, 'e')) t(k, v) ORDER BY k";

    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:h2:mem:");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void rowsMaySwapOnlyWithinATie() throws SQLException {
        assertThat(difference(ORDERED, ORDERED + ", v DESC", Tolerance.EXACT)).isEmpty();
        assertThat(difference(ORDERED, ORDERED + " DESC", Tolerance.EXACT)).isPresent();
        assertThat(difference(ORDERED, ORDERED.replace("'b'", "'x'"), Tolerance.EXACT))
                .isPresent();
    }

    @Test
    void aLimitMayKeepAnyRowOfItsLastTie() throws SQLException {
        String limited = ORDERED + " LIMIT 4";
        assertThat(difference(limited, ORDERED + ", v DESC LIMIT 4", Tolerance.EXACT))
                .isEmpty();
        assertThat(difference(limited, limited.replace("'c'", "'x'"), Tolerance.EXACT))
                .isPresent();
    }

    @Test
    void scalesLabelsAndTypesCount() throws SQLException {
        String scaled = "SELECT CASE WHEN x = %d THEN 1.5 ELSE 1.50 END v FROM SYSTEM_RANGE(1, 1)";
        assertThat(difference(scaled.formatted(1), scaled.formatted(2), Tolerance.FLOATING_AGGREGATES))
                .isPresent();
        assertThat(difference("SELECT 1 a", "SELECT 1 b", Tolerance.EXACT)).isPresent();
        assertThat(difference("SELECT 1 a", "SELECT 1::BIGINT a", Tolerance.EXACT))
                .isPresent();
        assertThat(difference("SELECT 1 a", "SELECT 1.0 b", Tolerance.OTHER_ENGINE))
                .isEmpty();
        assertThat(difference("SELECT 10000000", "SELECT 10000001", Tolerance.OTHER_ENGINE))
                .isPresent();
    }

    @Test
    void floatingAggregatesAgreeToTwelveDigits() throws SQLException {
        String one = "SELECT 1::DOUBLE v";
        String close = "SELECT 1.0000000000001::DOUBLE v";
        assertThat(difference(one, close, Tolerance.EXACT)).isPresent();
        assertThat(difference(one, close, Tolerance.FLOATING_AGGREGATES)).isEmpty();
        assertThat(difference(one, "SELECT 1.00000000001::DOUBLE v", Tolerance.FLOATING_AGGREGATES))
                .isPresent();
    }

    @Test
    void readsOnlyTheOutermostOrder() throws SQLException {
        Sql.execute(connection, "CREATE TABLE t(a INT PRIMARY KEY, b INT, c INT)");
        assertThat(RowOrder.of(
                        connection,
                        "SELECT a, b FROM t ORDER BY b DESC NULLS FIRST, a OFFSET 1 ROW FETCH NEXT ? ROWS ONLY"))
                .isEqualTo(new RowOrder(List.of(1, 0), true, true));
        assertThat(RowOrder.of(connection, "SELECT a FROM t ORDER BY a LIMIT 1"))
                .isEqualTo(new RowOrder(List.of(0), false, true));
        assertThat(RowOrder.of(connection, "SELECT a, b FROM t ORDER BY b, c, a")
                        .keys())
                .containsExactly(1);
        assertThat(RowOrder.ifVisible(connection, "SELECT a, b FROM t ORDER BY b, c"))
                .isEmpty();
        assertThat(RowOrder.of(connection, "SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 2)"))
                .isEqualTo(RowOrder.ANY);
        assertThat(RowOrder.of(connection, "SELECT a FROM t UNION (SELECT b FROM t ORDER BY b, 1 LIMIT 2)"))
                .isEqualTo(RowOrder.ANY);
        assertThat(RowOrder.of(connection, "SELECT a FROM t UNION (SELECT b FROM t ORDER BY b, 1)"))
                .isEqualTo(RowOrder.ANY);
    }

    private Optional<String> difference(String expected, String actual, Tolerance tolerance) throws SQLException {
        return AnswerComparison.difference(
                Answer.of(connection, expected),
                Answer.of(connection, actual),
                tolerance,
                () -> Optional.of(RowOrder.of(connection, expected)));
    }
}
