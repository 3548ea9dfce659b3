package dev.biengine.plugin.command;

import dev.biengine.parser.InvalidStatementException;
import java.sql.SQLException;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcException;
import org.h2.message.DbException;

/** Errors with one of H2's codes and a message of ours. */
final class Errors {
    private Errors() {}

    static DbException of(InvalidStatementException fault, String sql) {
        DbException error = fault.isSyntaxError()
                ? DbException.getSyntaxError(sql, fault.position(), fault.getMessage())
                : of(ErrorCode.INVALID_VALUE_2, String.valueOf(fault.getMessage()));
        return fault.scriptLine() == 0 ? error.addSQL(sql) : inScript(error, fault.scriptLine(), sql);
    }

    /** The same error, which names the line and the statement of a script. */
    static DbException inScript(DbException error, int line, String statement) {
        SQLException cause = error.getSQLException();
        String message = cause instanceof JdbcException own ? own.getOriginalMessage() : cause.getMessage();
        return DbException.convert(DbException.getJdbcSQLException(
                "Line " + line + " of the script: " + message,
                statement,
                cause.getSQLState(),
                cause.getErrorCode(),
                cause.getCause(),
                null));
    }

    static DbException of(int code, String message) {
        return DbException.convert(
                DbException.getJdbcSQLException(message, null, ErrorCode.getState(code), code, null, null));
    }
}
