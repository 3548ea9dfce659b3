package dev.biengine.plugin.job;

import java.sql.SQLException;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcException;
import org.h2.message.DbException;

/**
 * Why a job failed.
 *
 * @param code H2's error code, or 0 if the error is not one of H2's
 * @param message without the SQL text that H2 appends
 */
public record JobError(int code, String message) {
    private static final int MAX_MESSAGE_LENGTH = 4096;

    public static JobError of(Throwable failure) {
        if (!(failure instanceof DbException error)) {
            return new JobError(0, failure.getClass().getName());
        }
        SQLException cause = error.getSQLException();
        boolean fromH2 = cause instanceof JdbcException;
        String message = String.valueOf(fromH2 ? ((JdbcException) cause).getOriginalMessage() : cause.getMessage());
        return new JobError(
                fromH2 ? cause.getErrorCode() : 0,
                message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH)));
    }

    /** The nearest of BigQuery's error reasons. */
    public String reason() {
        return switch (code) {
            case ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1,
                    ErrorCode.TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2,
                    ErrorCode.TABLE_OR_VIEW_NOT_FOUND_DATABASE_EMPTY_1,
                    ErrorCode.SCHEMA_NOT_FOUND_1 -> "notFound";
            case ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS_1,
                    ErrorCode.VIEW_ALREADY_EXISTS_1,
                    ErrorCode.SCHEMA_ALREADY_EXISTS_1 -> "duplicate";
            case ErrorCode.ADMIN_RIGHTS_REQUIRED, ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1 -> "accessDenied";
            case ErrorCode.STATEMENT_WAS_CANCELED -> "stopped";
            case ErrorCode.LOCK_TIMEOUT_1 -> "timeout";
            case ErrorCode.GENERAL_ERROR_1 -> "internalError";
            default -> "invalidQuery";
        };
    }
}
