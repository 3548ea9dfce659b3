package dev.biengine.plugin.workload;

import dev.biengine.plugin.job.AccelerationMode;
import dev.biengine.plugin.job.Executions;
import dev.biengine.plugin.job.Job;

/**
 * What some executions of queries add up to. Each counts under one of the four modes.
 *
 * @param disabledNanos the part of the time that those in BI_ENGINE_DISABLED took
 */
public record Totals(
        long fullQuery,
        long fullInput,
        long partialInput,
        long disabled,
        long cacheHits,
        long errors,
        long nanos,
        long disabledNanos,
        long maxNanos,
        long bytesProcessed) {
    static final Totals ZERO = new Totals(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    static Totals of(Executions executions) {
        Job job = executions.first();
        AccelerationMode mode = job.mode();
        long count = executions.count();
        return new Totals(
                mode == AccelerationMode.FULL_QUERY ? count : 0,
                mode == AccelerationMode.FULL_INPUT ? count : 0,
                mode == AccelerationMode.PARTIAL_INPUT ? count : 0,
                mode == AccelerationMode.BI_ENGINE_DISABLED ? count : 0,
                job.isCacheHit() ? count : 0,
                job.error() != null ? count : 0,
                executions.totalNanos(),
                mode == AccelerationMode.BI_ENGINE_DISABLED ? executions.totalNanos() : 0,
                executions.maxNanos(),
                executions.bytesProcessed());
    }

    public long executions() {
        return fullQuery + fullInput + partialInput + disabled;
    }

    Totals plus(Totals other) {
        return new Totals(
                fullQuery + other.fullQuery,
                fullInput + other.fullInput,
                partialInput + other.partialInput,
                disabled + other.disabled,
                cacheHits + other.cacheHits,
                errors + other.errors,
                nanos + other.nanos,
                disabledNanos + other.disabledNanos,
                Math.max(maxNanos, other.maxNanos),
                bytesProcessed + other.bytesProcessed);
    }
}
