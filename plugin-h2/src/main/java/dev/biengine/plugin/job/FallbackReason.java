package dev.biengine.plugin.job;

import java.util.List;
import java.util.regex.Pattern;
import org.h2.engine.SessionLocal;

/**
 * Why H2 ran something. Build it once per compiled query, and report the same instance on each execution.
 *
 * @param message names the table or construct, and holds no data value or literal.
 */
public record FallbackReason(ReasonCode code, String message) {
    public static final FallbackReason NO_RESERVATION = new FallbackReason(
            ReasonCode.NO_RESERVATION, "The database has no reservation; set size_gb with ALTER BI_CAPACITY");
    public static final FallbackReason NOT_STARTED =
            new FallbackReason(ReasonCode.OTHER_REASON, "The accelerator failed to start; the log has the cause");
    public static final FallbackReason SESSION_OFF =
            new FallbackReason(ReasonCode.OTHER_REASON, "BI_ENGINE is OFF in this session");

    /** Whether the message has the table's name in it. */
    public boolean names(TableName table) {
        return Pattern.compile("(?<!\\w)" + Pattern.quote(table.table()) + "(?!\\w)")
                .matcher(message)
                .find();
    }

    /**
     * As one user may see it.
     *
     * @param tables those that it may name
     * @param showsFigures whether the user may read all the tables of the statement
     */
    public FallbackReason visibleTo(SessionLocal reader, List<TableName> tables, boolean showsFigures) {
        boolean withheld = (!showsFigures && !holdsForAnyRows())
                || tables.stream().anyMatch(table -> !table.isVisibleTo(reader) && names(table));
        return withheld ? new FallbackReason(code, "The reason concerns a table that you have no rights on") : this;
    }

    /** Any other may come of the sizes of tables, or of their values. */
    private boolean holdsForAnyRows() {
        return code == ReasonCode.UNSUPPORTED_SQL_TEXT
                || code == ReasonCode.TABLE_EXCLUDED
                || code == ReasonCode.NO_RESERVATION
                || equals(SESSION_OFF)
                || equals(NOT_STARTED);
    }

    /** As errors and EXPLAIN show it. */
    @Override
    public String toString() {
        return code + ": " + message;
    }
}
