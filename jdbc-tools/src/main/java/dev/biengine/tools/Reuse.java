package dev.biengine.tools;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * What JOBS says of the earlier work that a statement built on.
 *
 * @param views the materialized views that it read, in JOBS' order
 */
public record Reuse(boolean cacheHit, List<String> views) {
    private static final String LATEST = """
            SELECT cache_hit, (materialized_view_statistics).materialized_view FROM INFORMATION_SCHEMA.JOBS
            WHERE query = ? AND state = 'DONE' ORDER BY creation_time DESC LIMIT 1""";

    /** Of the latest execution of a text. */
    public static Reuse of(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(LATEST)) {
            statement.setString(1, sql);
            try (ResultSet job = statement.executeQuery()) {
                if (!job.next()) {
                    throw new SQLException("JOBS has no row for " + sql);
                }
                return new Reuse(job.getBoolean(1), job.getArray(2) == null ? List.of() : chosen(job));
            }
        }
    }

    private static List<String> chosen(ResultSet job) throws SQLException {
        List<String> names = new ArrayList<>();
        for (Object element : (Object[]) job.getArray(2).getArray()) {
            try (ResultSet view = (ResultSet) element) {
                view.next();
                try (ResultSet reference = view.getObject(1, ResultSet.class)) {
                    reference.next();
                    if (view.getBoolean(2)) {
                        names.add(reference.getString(3));
                    }
                }
            }
        }
        return names;
    }
}
