package dev.biengine.benchmarks;

import dev.biengine.plugin.query.DatabaseAccelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.tools.Sql;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.answer.Answer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.SQLException;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** Sizes an embedded database's cache, and looks at how much it holds. */
public final class Reservations {
    private Reservations() {}

    /** Starts again with nothing cached. */
    public static void empty(Connection h2, double sizeGb) throws SQLException {
        resize(h2, 0);
        resize(h2, sizeGb);
    }

    public static void resize(Connection h2, double sizeGb) throws SQLException {
        Sql.execute(
                h2,
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = %s)"
                        .formatted(BigDecimal.valueOf(sizeGb)
                                .setScale(9, RoundingMode.UP)
                                .toPlainString()));
    }

    /** A row for each cached column. */
    static TextTable bytesPerRow(Connection h2) throws SQLException {
        return Answer.of(h2, """
        SELECT table_name "Table", column_name "Column", encoding "Encoding", cached_rows "Rows",
        CAST(1.0 * cached_bytes / NULLIF(cached_rows, 0) AS NUMERIC(20, 2)) "Bytes per row"
        FROM INFORMATION_SCHEMA.BI_CACHE ORDER BY 1, 2""").toTable(Integer.MAX_VALUE);
    }

    public static long usedBytes(Connection h2) throws SQLException {
        SessionLocal session = (SessionLocal) h2.unwrap(JdbcConnection.class).getSession();
        return DatabaseState.of(session.getDatabase()).accelerator() instanceof DatabaseAccelerator accelerator
                ? accelerator.usedBytes()
                : 0;
    }
}
