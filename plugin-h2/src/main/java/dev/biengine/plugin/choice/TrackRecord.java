package dev.biengine.plugin.choice;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How the engines have done on queries of one shape and size, against their estimates. Thread-safe. */
final class TrackRecord {
    /** A first run in H2 cannot be called off, so the accelerator must be this much slower than H2's estimate. */
    private static final double UNTRIED_MARGIN = 3;
    /** The loser gets another run once the winner has spent this many times what that will cost. */
    private static final double RETRY_RATIO = 20;
    /** A trial of H2 is made only where nobody would notice it, and only twice. */
    private static final double MAX_TRIAL_NANOS = 20e6;

    private static final double TRIAL_RATIO = 2;
    private static final int RUNS_BEFORE_TRIAL = 20;

    /** A run of this length is no accident of a pause. */
    private static final double CONVINCING_NANOS = 1e9;

    private static final long PAGING_NANOS = TimeUnit.MINUTES.toNanos(30);

    /** The accelerator's first runs of a shape are slow until the JIT has caught up. */
    private final Runs accelerator = new Runs(3);

    private final Runs h2 = new Runs(2);
    private @Nullable Boolean lastAccelerated;
    private boolean paged;
    private long lastPageAt;
    private double unusedLoadNanos;

    /** One engine's latest times, as multiples of their estimates. The best counts: noise only ever adds. */
    private static final class Runs {
        private final double[] ratios = new double[3];
        private final int needed;
        private long count;
        private double nanosInARow;

        Runs(int needed) {
            this.needed = needed;
            Arrays.fill(ratios, Double.POSITIVE_INFINITY);
        }

        void set(Runs other) {
            System.arraycopy(other.ratios, 0, ratios, 0, ratios.length);
            count = other.count;
            nanosInARow = other.nanosInARow;
        }

        void add(double nanos, double estimate) {
            ratios[(int) (count++ % ratios.length)] = nanos / Math.max(1, estimate);
            nanosInARow += nanos;
        }

        boolean isKnown() {
            return count >= needed;
        }

        double expected(double estimate) {
            return isKnown() ? Math.max(1, estimate) * Math.min(ratios[0], Math.min(ratios[1], ratios[2])) : estimate;
        }
    }

    synchronized TrackRecord copy() {
        TrackRecord copy = new TrackRecord();
        copy.accelerator.set(accelerator);
        copy.h2.set(h2);
        copy.lastAccelerated = lastAccelerated;
        copy.paged = paged;
        copy.lastPageAt = lastPageAt;
        copy.unusedLoadNanos = unusedLoadNanos;
        return copy;
    }

    synchronized double expectedOfH2(double estimate) {
        return h2.expected(estimate);
    }

    synchronized double expectedOfAccelerator(double estimate) {
        return accelerator.expected(estimate);
    }

    /** With a warm cache. {@code setUpNanos} is what the accelerator needs before it runs. */
    synchronized boolean favoursAccelerator(double h2Estimate, double acceleratorEstimate, double setUpNanos) {
        double inH2 = h2.expected(h2Estimate);
        double accelerated = accelerator.expected(acceleratorEstimate) + setUpNanos;
        if (accelerated < (accelerator.isKnown() && !h2.isKnown() ? UNTRIED_MARGIN * inH2 : inH2)) {
            return !(h2.isKnown() && h2Estimate < accelerated && accelerator.nanosInARow > RETRY_RATIO * inH2);
        }
        return acceleratorEstimate + setUpNanos < inH2 && h2.nanosInARow > RETRY_RATIO * accelerated;
    }

    /** Whether to time H2 on a query whose estimate may be far too high, now that a trial costs little beside the rest. */
    synchronized boolean isTrialOfH2Due(double h2Estimate) {
        return !h2.isKnown()
                && h2Estimate < MAX_TRIAL_NANOS
                && accelerator.count >= RUNS_BEFORE_TRIAL
                && accelerator.nanosInARow > TRIAL_RATIO * h2Estimate;
    }

    synchronized void h2Took(double nanos, double estimate) {
        h2.add(nanos, estimate);
        if (!h2.isKnown() && nanos > CONVINCING_NANOS) {
            h2.add(nanos, estimate);
        }
        accelerator.nanosInARow = 0;
    }

    synchronized void acceleratorTook(double nanos, double estimate) {
        accelerator.add(nanos, estimate);
        h2.nanosInARow = 0;
    }

    /** Whether the accelerator ran the earlier pages; null if the query is not being paged through. */
    synchronized @Nullable Boolean pagingEngine(boolean laterPage, long nowNanos) {
        if (laterPage) {
            paged = true;
            lastPageAt = nowNanos;
        }
        return (paged && nowNanos - lastPageAt < PAGING_NANOS) ? lastAccelerated : null;
    }

    synchronized void chose(boolean accelerated) {
        lastAccelerated = accelerated;
    }

    /** What stayed unloaded even after a run: columns that the plan does not need, and segments that it skips. */
    synchronized double unusedLoadNanos() {
        return unusedLoadNanos;
    }

    synchronized void leftUnloaded(double loadNanos) {
        unusedLoadNanos = loadNanos;
    }
}
