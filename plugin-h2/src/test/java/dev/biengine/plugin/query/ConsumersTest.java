package dev.biengine.plugin.query;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConsumersTest {
    @AutoClose
    private TestConnection db;

    @BeforeEach
    void fill() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE sale(id INT PRIMARY KEY, amount INT) AS SELECT x, 10 - x FROM SYSTEM_RANGE(1, 3)",
                "CREATE INDEX ON sale(amount)",
                "CREATE TABLE numbered(id INT AUTO_INCREMENT, amount INT)",
                RESERVE,
                "SET BI_ENGINE ALWAYS");
    }

    @Test
    void aWriteInsideTheFirstOfSeveralStatementsGetsTheOrderOfH2() throws SQLException {
        assertThat(db.rows("SELECT * FROM FINAL TABLE (INSERT INTO numbered(amount)"
                        + " SELECT amount FROM sale WHERE amount > 0); SELECT 1"))
                .containsExactly("1|7", "2|8", "3|9");
    }

    @Test
    void partsOfTheFirstOfSeveralStatementsAreAccelerated() throws SQLException {
        db.execute("SELECT RAND(), total FROM (SELECT SUM(amount) total FROM sale); SELECT 1");
        assertThat(db.rows("SELECT full_input_count FROM INFORMATION_SCHEMA.BI_QUERY_STATISTICS"))
                .containsExactly("1");
    }
}
