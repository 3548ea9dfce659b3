package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.DeclinedException;
import java.util.function.Supplier;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;

/** Turns the failures of H2's code into the accelerator's. */
public final class H2Errors {
    private H2Errors() {}

    public static boolean isCancellation(Throwable thrown) {
        return thrown instanceof DbException error && error.getErrorCode() == ErrorCode.STATEMENT_WAS_CANCELED;
    }

    /** What to throw when H2's code has failed on some value: perhaps H2 itself would never have met that value. */
    static RuntimeException failure(RuntimeException thrown) {
        if (thrown instanceof DeclinedException || isCancellation(thrown)) {
            return thrown;
        }
        return DeclinedException.dataError("H2's error "
                + (thrown instanceof DbException error ? error.getErrorCode() : ErrorCode.GENERAL_ERROR_1));
    }

    /** Makes a call, and throws its {@link #failure}. Code that runs for each row catches for itself. */
    static <T> T guarded(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }
}
