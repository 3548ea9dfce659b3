package dev.biengine.tools;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads INFORMATION_SCHEMA.JOBS. */
public final class Jobs {
    private static final String STATISTICS = """
            SELECT query, (bi_engine_statistics).acceleration_mode, (bi_engine_statistics).bi_engine_reasons
            FROM INFORMATION_SCHEMA.JOBS WHERE %s ORDER BY creation_time""";

    private Jobs() {}

    /** What happened to the latest statement with exactly this text; empty if JOBS has no statistics for it. */
    public static Optional<Acceleration> find(Connection connection, String sql) throws SQLException {
        return Optional.ofNullable(findAll(connection, List.of(sql)).get(sql));
    }

    /** Like {@link #find}, for many texts in one pass over the history. */
    public static Map<String, Acceleration> findAll(Connection connection, List<String> texts) throws SQLException {
        return latest(connection, "query = ANY(?)", texts.toArray(String[]::new));
    }

    /** What happened to the latest statement with each text, of those that began at this time or later. */
    public static Map<String, Acceleration> since(Connection connection, Instant start) throws SQLException {
        return latest(connection, "creation_time >= ?", start);
    }

    /** What happened to the last statement, of whatever text, that began at this time or later. */
    public static Optional<Acceleration> lastSince(Connection connection, Instant start) throws SQLException {
        return since(connection, start).values().stream().reduce((earlier, later) -> later);
    }

    private static Map<String, Acceleration> latest(Connection connection, String condition, Object parameter)
            throws SQLException {
        Map<String, Acceleration> latest = new LinkedHashMap<>();
        try (PreparedStatement statement = connection.prepareStatement(STATISTICS.formatted(condition))) {
            statement.setObject(1, parameter);
            try (ResultSet job = statement.executeQuery()) {
                while (job.next()) {
                    String mode = job.getString(2);
                    if (mode != null) {
                        latest.remove(job.getString(1));
                        latest.put(job.getString(1), new Acceleration(mode, reasons(job.getArray(3))));
                    }
                }
            }
        }
        return latest;
    }

    private static List<Acceleration.Reason> reasons(@Nullable Array array) throws SQLException {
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
