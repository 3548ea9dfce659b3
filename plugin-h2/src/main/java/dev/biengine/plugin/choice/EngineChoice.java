package dev.biengine.plugin.choice;

import dev.biengine.plugin.choice.Work.Basis;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the engine for each execution of one compiled query, and learns from the time it took. Call {@link
 * #whyH2IsFaster}, then report on the execution, on the session's thread.
 */
public final class EngineChoice {
    /** H2 finishes these before the accelerator has started. */
    private static final double QUICK_NANOS = 2 * AcceleratorEstimate.START_NANOS;
    /** How much longer than in H2 a query may take because it fills the cache. */
    private static final double COLD_ALLOWANCE = 1.2;
    /** Where the size of a result is a guess, assume a small one: a large one shows in the time. */
    private static final double GUESSED_RESULT_SHARE = 0.05;
    /** A load this small beside the run leaves its time a fair sample. */
    private static final double NEGLIGIBLE_LOAD_SHARE = 0.5;

    private static final int QUICK_TO_TRUST = 16;

    private static final FallbackReason FEW_ROWS = reason("H2 is expected to be faster: it reads few rows");
    private static final FallbackReason CHEAPER = reason(
            "H2 is expected to be faster: it reads a small part of the tables, or returns most of what it reads");
    private static final FallbackReason TIMED =
            reason("H2 is expected to be faster, from the times of earlier queries of this shape");
    private static final FallbackReason TRIAL = reason("H2 is being timed on this small join, which it may do faster");
    private static final FallbackReason PAGED = reason("H2 ran the earlier pages of this query");
    private static final FallbackReason STREAMED = reason("H2 can return this result without holding it in memory");
    private static final FallbackReason COLD = reason(
            "H2 is expected to be faster than loading the tables, which happens once more queries have needed them");

    private final Query query;
    private final SessionLocal session;
    private final Experience experience;
    private @Nullable Outline outline;
    private @Nullable Footprint footprint;
    private long executions;
    private long maxRows;

    /** The query reads by unique keys only, and needs neither estimates nor a clock. */
    private boolean lookUp;
    /** After enough quick executions by equal keys, estimates stop until one is slow. */
    private int quickInARow;

    /** Some keys have many rows, so every execution is estimated. */
    private boolean skewed;

    private @Nullable Pending pending;

    /** An execution whose time is awaited. */
    private record Pending(
            TrackRecord record, double h2Nanos, AcceleratorEstimate estimate, boolean warm, boolean accelerated) {}

    public EngineChoice(Query query, Experience experience) {
        this.query = query;
        this.experience = experience;
        session = query.getSession();
        lookUp = Outliner.isPlainLookUp(query);
    }

    /** The stored tables that the query reads, also through views. */
    public List<Table> tables() {
        return footprint().inputs().stream().map(Footprint.Input::table).toList();
    }

    /** The names of the columns that it reads of each stored table; none if {@code unlessQuick} and H2 is quick at it. */
    public Map<Table, List<String>> wantedColumns(long maxRows, boolean unlessQuick) {
        if (unlessQuick
                && (lookUp || new H2Estimate(session).of(outline(), maxRows).nanos() < QUICK_NANOS)) {
            return Map.of();
        }
        return footprint().inputs().stream()
                .collect(Collectors.toMap(
                        Footprint.Input::table,
                        input -> input.columns().stream()
                                .mapToObj(column ->
                                        input.table().getColumn(column).getName())
                                .toList()));
    }

    /** Null if the accelerator should run this execution. */
    public @Nullable FallbackReason whyH2IsFaster(long maxRows, boolean compiled) {
        pending = null;
        if (lookUp || isTrusted()) {
            return FEW_ROWS;
        }
        executions++;
        this.maxRows = maxRows;
        H2Estimate estimate = new H2Estimate(session);
        Work work = estimate.of(outline(), maxRows);
        boolean quick = work.nanos() < QUICK_NANOS;
        lookUp = quick && work.basis() == Basis.KEYS;
        FallbackReason reason =
                (quick && work.basis() != Basis.GUESS) || footprint().inputs().isEmpty()
                        ? FEW_ROWS
                        : weigh(work, estimate.isLaterPage(), compiled);
        skewed |= !quick;
        quickInARow = !skewed && reason != null && !estimate.readBounds() ? quickInARow + 1 : 0;
        return reason;
    }

    /** Whether {@link #h2Took} has a use for the time of this execution. */
    public boolean wantsTime() {
        return !lookUp;
    }

    /**
     * Reports that H2 ran the query.
     *
     * @param wastedNanos what the accelerator spent before it gave up; 0 if it did not run
     * @param finished false after an error or a cancel, when the time is only a lower bound
     */
    public void h2Took(long nanos, long wastedNanos, boolean finished) {
        if (nanos > 10 * QUICK_NANOS) {
            // A pause of the JVM is no sign of skew.
            skewed |= finished && isTrusted() && looksSlow();
            quickInARow = 0;
        }
        Pending execution = pending;
        if (execution == null || !(finished || nanos > execution.h2Nanos())) {
            return;
        }
        execution.record().h2Took((double) nanos, execution.h2Nanos());
        if (execution.accelerated() && wastedNanos > 0) {
            execution
                    .record()
                    .acceleratorTook(
                            (double) (wastedNanos + nanos), execution.estimate().runNanos());
        }
    }

    public void acceleratorTook(long nanos) {
        Pending execution = pending;
        if (execution == null) {
            return;
        }
        if (execution.warm()) {
            execution
                    .record()
                    .acceleratorTook((double) nanos, execution.estimate().runNanos());
        } else {
            execution.record().leftUnloaded(estimateAccelerator(0).loadNanos());
        }
    }

    private boolean looksSlow() {
        try {
            return new H2Estimate(session).of(outline(), maxRows).nanos() >= QUICK_NANOS;
        } catch (RuntimeException e) {
            // H2 has answered without the value that could not be computed.
            return true;
        }
    }

    private boolean isTrusted() {
        return quickInARow >= QUICK_TO_TRUST;
    }

    private @Nullable FallbackReason weigh(Work work, boolean laterPage, boolean compiled) {
        if (needsStreaming(work)) {
            return STREAMED;
        }
        double resultRows = work.basis() == Basis.GUESS ? work.rows() * GUESSED_RESULT_SHARE : work.rows();
        AcceleratorEstimate estimate = estimateAccelerator(resultRows * query.getColumnCount());
        TrackRecord record = experience.record(footprint().shape(), work.nanos());
        double load = Math.max(0, estimate.loadNanos() - record.unusedLoadNanos());
        Boolean paging = record.pagingEngine(laterPage, System.nanoTime());
        FallbackReason reason;
        if (paging == null) {
            // A statement that has run often will probably run as often again.
            double compile = compiled ? 0 : AcceleratorEstimate.COMPILE_NANOS / (double) executions;
            // A filter that leaves few rows of one table makes a join by indexes much quicker than guessed.
            boolean doubtful =
                    work.basis() == Basis.GUESS && footprint().inputs().size() > 1;
            reason = doubtful && record.isTrialOfH2Due(work.nanos())
                    ? TRIAL
                    : compare(record, work.nanos(), estimate, compile, load);
            record.chose(reason == null);
        } else {
            reason = paging ? null : PAGED;
        }
        boolean warm = load <= estimate.runNanos() * NEGLIGIBLE_LOAD_SHARE;
        pending = new Pending(record, work.nanos(), estimate, warm, reason == null);
        return reason;
    }

    private @Nullable FallbackReason compare(
            TrackRecord record, double h2Nanos, AcceleratorEstimate estimate, double compile, double load) {
        if (!record.favoursAccelerator(h2Nanos, estimate.runNanos(), compile)) {
            return h2Nanos < QUICK_NANOS ? FEW_ROWS : h2Nanos > estimate.runNanos() + compile ? TIMED : CHEAPER;
        }
        double inH2 = record.expectedOfH2(h2Nanos);
        double warm = Math.min(inH2, record.expectedOfAccelerator(estimate.runNanos()));
        double excess = warm + load - COLD_ALLOWANCE * inH2;
        return excess <= 0 || experience.isLoadDue(estimate.coldest(), excess, inH2 - warm) ? null : COLD;
    }

    /** The accelerator holds a whole result in the heap, which H2 may compute row by row or keep on disk. */
    private boolean needsStreaming(Work work) {
        if (session.isLazyQueryExecution() && outline() instanceof Outline.Block block) {
            Select select = block.select();
            if (!select.isGroupQuery() && !select.isWindowQuery() && !select.isAnyDistinct() && !select.hasOrder()) {
                return true;
            }
        }
        Database database = session.getDatabase();
        return work.basis() != Basis.GUESS && database.isPersistent() && work.rows() > database.getMaxMemoryRows();
    }

    private AcceleratorEstimate estimateAccelerator(double resultValues) {
        return AcceleratorEstimate.of(session, footprint().inputs(), resultValues, experience.residency());
    }

    private Outline outline() {
        outline = outline == null ? new Outliner(session, experience).outline(query) : outline;
        return outline;
    }

    private Footprint footprint() {
        footprint = footprint == null ? new Footprint(outline()) : footprint;
        return footprint;
    }

    private static FallbackReason reason(String message) {
        return new FallbackReason(ReasonCode.OTHER_REASON, message);
    }
}
