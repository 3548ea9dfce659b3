package dev.biengine.tools;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads INFORMATION_SCHEMA.JOBS. */
public final class Jobs {
    private static final String LATEST = """
            SELECT (bi_engine_statistics).acceleration_mode, (bi_engine_statistics).bi_engine_reasons
            FROM INFORMATION_SCHEMA.JOBS WHERE query = ? ORDER BY creation_time DESC LIMIT 1""";

    private Jobs() {}

    /** What happened to the latest statement with exactly this text; empty if JOBS has no statistics for it. */
    public static Optional<Acceleration> find(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(LATEST)) {
            statement.setString(1, sql);
            try (ResultSet job = statement.executeQuery()) {
                if (!job.next() || job.getString(1) == null) {
                    return Optional.empty();
                }
                return Optional.of(new Acceleration(job.getString(1), reasons(job.getArray(2))));
            }
        }
    }

    /** Like {@link #find}, for a query that must be there. */
    public static Acceleration of(Connection connection, String sql) throws SQLException {
        return find(connection, sql).orElseThrow(() -> new SQLException("JOBS has no statistics for: " + sql));
    }

    private static List<Acceleration.Reason> reasons(java.sql.@Nullable Array array) throws SQLException {
        List<Acceleration.Reason> reasons = new ArrayList<>();
        if (array != null) {
            for (Object element : (Object[]) array.getArray()) {
                try (ResultSet row = (ResultSet) element) {
                    row.next();
                    reasons.add(new Acceleration.Reason(row.getString(1), row.getString(2)));
                }
            }
        }
        return List.copyOf(reasons);
    }
}
