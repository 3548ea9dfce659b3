package dev.biengine.benchmarks;

import dev.biengine.accelerator.runtime.Settings;
import java.util.List;

/**
 * How queries are timed.
 *
 * @param warmUps runs before the timed ones
 * @param runs timed runs
 * @param skipH2 whether to leave out plain H2 and its indexes, and check answers against DuckDB
 * @param limitSeconds how long one run may take
 * @param sizeGb the reservation
 */
record Method(int warmUps, int runs, boolean skipH2, int limitSeconds, Mode mode, double sizeGb, Place place) {
    /** Where H2 keeps its tables, and how it is reached. DuckDB is always embedded and in memory. */
    enum Place {
        MEMORY,
        FILE,
        TCP
    }
    /** The accelerated session's {@code SET BI_ENGINE}. */
    enum Mode {
        AUTO,
        ALWAYS,
        REQUIRED
    }

    int rounds() {
        return warmUps + runs;
    }

    String description() {
        return "medians of %s runs after %s warm-ups, %s mode, %s threads, Java %s on %s"
                .formatted(runs, warmUps, mode, threads(), Runtime.version().feature(), System.getProperty("os.arch"));
    }

    /** What an accelerated session runs first. */
    List<String> settings() {
        return List.of("SET BI_ENGINE " + mode, "SET BI_QUERY_CACHE FALSE");
    }

    /** How many threads the accelerator uses, and so DuckDB too. */
    static int threads() {
        return Settings.fromSystemProperties().threads();
    }
}
