package dev.biengine.shell.sql;

import dev.biengine.shell.cli.Database;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Collectors;

/** The part of a footer that says where a statement ran, as JOBS has it. */
final class AccelerationNote {
    private AccelerationNote() {}

    static Optional<String> of(Connection connection, String sql, Instant start) {
        try {
            // The time also finds a block's last step and a masked text, but on a server there are other sessions.
            Optional<Acceleration> job =
                    Database.isEmbedded(connection) ? Jobs.lastSince(connection, start) : Jobs.find(connection, sql);
            if (job.isEmpty() && !hasReservation(connection)) {
                return Optional.of(Acceleration.DISABLED + " (no reservation)");
            }
            return job.map(AccelerationNote::describe);
        } catch (SQLException e) {
            // A server without BI Engine has no JOBS. The statement itself has succeeded.
            return Optional.empty();
        }
    }

    private static boolean hasReservation(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery("SELECT size FROM INFORMATION_SCHEMA.BI_CAPACITIES")) {
            return size.next() && size.getLong(1) > 0;
        }
    }

    private static String describe(Acceleration job) {
        return job.reasons().isEmpty()
                ? job.mode()
                : job.reasons().stream()
                        .map(Acceleration.Reason::message)
                        .collect(Collectors.joining("; ", job.mode() + " (", ")"));
    }
}
