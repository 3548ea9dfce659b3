package dev.biengine.plugin.query;

import dev.biengine.accelerator.runtime.Cancellation;
import java.util.function.Supplier;
import org.h2.message.DbException;
import org.jspecify.annotations.Nullable;

/**
 * H2 reports a cancel or a timeout only once. If another thread of the query fails at that moment, its failure would
 * send the query back to H2, with nothing left to stop it.
 */
final class LastingCancellation implements Cancellation {
    private final Cancellation once;
    private @Nullable DbException reported;

    LastingCancellation(Cancellation once) {
        this.once = once;
    }

    @Override
    public void check() {
        if (reported != null) {
            throw reported;
        }
        try {
            once.check();
        } catch (DbException e) {
            reported = e;
            throw e;
        }
    }

    /** Runs work that checks this. A cancellation that it has met outweighs any other failure. */
    <T> T around(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            if (reported != null) {
                throw reported;
            }
            throw e;
        }
    }
}
