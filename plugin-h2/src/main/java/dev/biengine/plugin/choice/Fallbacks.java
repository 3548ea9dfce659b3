package dev.biengine.plugin.choice;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.storage.InsufficientReservationException;
import dev.biengine.plugin.host.H2Errors;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.state.DatabaseState;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever stops the accelerator into the reason that the user sees. */
public final class Fallbacks {
    private static final Logger LOG = LoggerFactory.getLogger(Fallbacks.class);

    private Fallbacks() {}

    /** Rethrows a cancellation, which must not be answered by running the statement again. */
    public static FallbackReason reasonFor(Throwable thrown) {
        if (thrown instanceof DbException error) {
            if (H2Errors.isCancellation(error)) {
                throw error;
            }
            return dataError("H2's error " + error.getErrorCode());
        }
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof DeclinedException declined) {
            return switch (declined.kind()) {
                case UNSUPPORTED ->
                    new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, message + " is not accelerated");
                case TOO_LARGE -> new FallbackReason(ReasonCode.INPUT_TOO_LARGE, message);
                case DATA_ERROR -> dataError(message);
            };
        }
        if (thrown instanceof InsufficientReservationException) {
            return new FallbackReason(ReasonCode.INSUFFICIENT_RESERVATION, message);
        }
        if (thrown instanceof StackOverflowError) {
            return new FallbackReason(ReasonCode.INPUT_TOO_LARGE, "The query is nested too deeply");
        }
        if (thrown instanceof OutOfMemoryError) {
            return new FallbackReason(ReasonCode.INPUT_TOO_LARGE, "The query does not fit in the Java heap");
        }
        LOG.warn("The accelerator failed, and H2 runs the query", thrown);
        // The exception's own message might hold data.
        StackTraceElement[] trace = thrown.getStackTrace();
        return new FallbackReason(
                ReasonCode.OTHER_REASON,
                "Internal error: " + thrown.getClass().getSimpleName() + (trace.length == 0 ? "" : " at " + trace[0]));
    }

    /** Null if all the tables may be accelerated. */
    public static @Nullable FallbackReason whyExcluded(SessionLocal session, List<Table> tables) {
        Reservation reservation = DatabaseState.of(session.getDatabase()).reservation();
        for (Table table : tables) {
            if (table.isValid() && !reservation.isEligible(table)) {
                return new FallbackReason(
                        ReasonCode.TABLE_EXCLUDED, "The table " + TableName.of(table) + " is not in preferred_tables");
            }
        }
        return null;
    }

    /** Null if the cache can serve all the tables to the session's running statement. */
    public static @Nullable FallbackReason whyUnreadable(SessionLocal session, List<Table> tables) {
        for (Table table : tables) {
            String why = TableSnapshots.whyUnreadable(session, table);
            if (why != null) {
                return new FallbackReason(ReasonCode.OTHER_REASON, why);
            }
        }
        return null;
    }

    private static FallbackReason dataError(String error) {
        return new FallbackReason(ReasonCode.OTHER_REASON, "The accelerator met " + error + ", so H2 ran the query");
    }
}
