package dev.biengine.benchmarks;

import dev.biengine.benchmarks.workload.Query;
import dev.biengine.tools.Acceleration;
import java.util.Optional;

/**
 * What one query did. Times are medians in milliseconds, and NaN where an engine gave no answer.
 *
 * @param first the accelerator's first run, which loads the columns that earlier queries did not
 * @param detail the difference or the error, if any
 */
record Measurement(
        Query query,
        double plain,
        double accelerated,
        double first,
        double duckDb,
        Optional<Acceleration> acceleration,
        Verdict verdict,
        String detail) {

    enum Verdict {
        SAME_AS_H2("same as H2"),
        SAME_AS_DUCKDB("same as DuckDB"),
        UNCHECKED("unchecked"),
        DIFFERENT("DIFFERENT"),
        FAILED("FAILED"),
        TIMED_OUT("timed out"),
        REFUSED("H2 refuses it");

        private final String text;

        Verdict(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    boolean isFault() {
        return verdict == Verdict.DIFFERENT || verdict == Verdict.FAILED;
    }
}
