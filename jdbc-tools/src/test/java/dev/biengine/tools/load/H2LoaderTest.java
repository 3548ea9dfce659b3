package dev.biengine.tools.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class H2LoaderTest {
    @Test
    void aLoadedTableTakesIndexesAndFurtherRows() throws SQLException {
        List<Object[]> rows = IntStream.range(0, 500)
                .mapToObj(i -> new Object[] {i, i % 2 == 0 ? null : BigDecimal.ONE})
                .toList();
        List<Column> columns = List.of(Column.of("ID INTEGER"), Column.of("V DECIMAL(5, 2)"));
        for (List<String> key : List.of(List.of("ID"), List.<String>of())) {
            try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
                Table table = new Table("T", columns, key, List.of(List.of("V")), rows);
                AtomicLong progress = new AtomicLong();
                H2Loader.load(connection, table, progress::addAndGet);
                H2Loader.index(connection, table);
                Sql.execute(connection, "INSERT INTO t VALUES (500, 2)");

                assertThat(progress).hasValue(500);
                assertThat(Answer.of(connection, "SELECT COUNT(*), SUM(v) FROM t WHERE v > 0")
                                .rows())
                        .containsExactly(List.of(251L, new BigDecimal("252.00")));
            }
        }
    }
}
