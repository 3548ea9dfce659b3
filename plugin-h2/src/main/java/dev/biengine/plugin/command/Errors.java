package dev.biengine.plugin.command;

import dev.biengine.parser.InvalidStatementException;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;

/** Errors with one of H2's codes and a message of ours. */
final class Errors {
    private Errors() {}

    static DbException of(InvalidStatementException fault, String sql) {
        DbException error = fault.isSyntaxError()
                ? DbException.getSyntaxError(sql, fault.position(), fault.getMessage())
                : of(ErrorCode.INVALID_VALUE_2, String.valueOf(fault.getMessage()));
        return error.addSQL(sql);
    }

    static DbException of(int code, String message) {
        return DbException.convert(
                DbException.getJdbcSQLException(message, null, ErrorCode.getState(code), code, null, null));
    }
}
