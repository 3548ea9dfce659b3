package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Rows that have not been produced yet: a source, and the steps that they will pass through. Immutable, and it may be
 * run any number of times. Columns are not part of it; they are expressions that a sink evaluates.
 */
public final class Pipeline {
    private static final double UNKNOWN_SELECTIVITY = 0.3;

    private final Resources resources;
    private final List<Slice> slices;
    private final List<ScanFilter> scanFilters;
    private final List<Step> steps;
    private final long sourceRows;
    private final double estimatedRows;
    private final double maxFanOut;
    private final boolean mayStopEarly;

    private Pipeline(
            Resources resources,
            List<Slice> slices,
            List<ScanFilter> scanFilters,
            List<Step> steps,
            double estimatedRows,
            double maxFanOut,
            boolean mayStopEarly) {
        this.mayStopEarly = mayStopEarly;
        this.resources = resources;
        this.slices = slices;
        this.scanFilters = scanFilters;
        this.steps = steps;
        this.maxFanOut = maxFanOut;
        sourceRows = rowsOf(slices);
        this.estimatedRows = Math.min(estimatedRows, maxRows());
    }

    /** A scan of a cached table. */
    public static Pipeline over(List<Slice> slices, Resources resources) {
        return new Pipeline(resources, slices, List.of(), List.of(), Double.MAX_VALUE, 1, false);
    }

    /** A scan of an intermediate result. */
    public static Pipeline over(int rowCount, Resources resources) {
        return over(rowCount == 0 ? List.of() : List.of(new Slice(new ColumnChunk[0], 0, rowCount)), resources);
    }

    public Resources resources() {
        return resources;
    }

    /** How many rows the scan looks at. */
    public long sourceRows() {
        return sourceRows;
    }

    public double estimatedRows() {
        return estimatedRows;
    }

    /** A certain upper bound on the rows. */
    public double maxRows() {
        return sourceRows == 0 ? 0 : sourceRows * maxFanOut;
    }

    /** Whether the rows are exactly those of the source's slices. */
    public boolean isBareScan() {
        return scanFilters.isEmpty() && steps.stream().allMatch(RowCounter.class::isInstance);
    }

    /** Whether only a few of the rows may ever be read, so that work done ahead for all of them may be wasted. */
    public boolean mayStopEarly() {
        return mayStopEarly;
    }

    public Pipeline stoppingEarly() {
        return new Pipeline(resources, slices, scanFilters, steps, estimatedRows, maxFanOut, true);
    }

    public Pipeline withEstimate(double rows) {
        return new Pipeline(resources, slices, scanFilters, steps, rows, maxFanOut, mayStopEarly);
    }

    /** Appends a step that makes {@code fanOut} rows of each on average, and {@code most} at most. */
    public Pipeline then(Step step, double fanOut, double most) {
        List<Step> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Pipeline(
                resources, slices, scanFilters, longer, estimatedRows * fanOut, maxFanOut * most, mayStopEarly);
    }

    /** Keeps the rows for which the condition is true, testing as much of it as possible in the scan. */
    public Pipeline filter(Expression condition) {
        Expression test = condition.source();
        if (test instanceof NullTest nullTest && nullTest.asCondition() != test) {
            return filter(nullTest.asCondition());
        }
        if (test instanceof Logic logic && logic.isAnd()) {
            Pipeline filtered = this;
            for (Expression conjunct : logic.operands()) {
                filtered = filtered.filter(conjunct);
            }
            return filtered;
        }
        if (!isScanTest(test)) {
            test = ConditionTable.of(test, sourceRows, resources);
        }
        if (test.domain().max() == 0 || Constant.isNull(test)) {
            return new Pipeline(resources, List.of(), List.of(), steps, 0, maxFanOut, mayStopEarly);
        }
        if (test.domain().min() == 1 && !test.domain().nullable()) {
            return this;
        }
        if (test instanceof MatchTest match && match.operand().source() instanceof ScanColumn column) {
            return filterInScan(column, match);
        }
        double selectivity = test instanceof MatchTest match ? match.selectivity() : UNKNOWN_SELECTIVITY;
        return then(new FilterStep(test), selectivity, 1);
    }

    /** Whether the scan itself can apply this condition. */
    public static boolean isScanTest(Expression condition) {
        return condition instanceof MatchTest match && match.operand().source() instanceof ScanColumn;
    }

    private Pipeline filterInScan(ScanColumn column, MatchTest test) {
        ScanFilter added = new ScanFilter(column.index(), test.match(), test.selectivity());
        List<ScanFilter> filters = new ArrayList<>();
        double estimate = estimatedRows;
        for (ScanFilter filter : scanFilters) {
            if (filter.column() != column.index()) {
                filters.add(filter);
            } else if (filter.match() instanceof Match.Range && added.match() instanceof Match.Range) {
                long low = Math.max(filter.match().low(), added.match().low());
                long high = Math.min(filter.match().high(), added.match().high());
                if (low > high) {
                    return filter(Constant.of(false));
                }
                double share =
                        ((double) high - low + 1) / (double) column.domain().width();
                added = new ScanFilter(column.index(), new Match.Range(low, high), Math.min(1, share));
                estimate /= filter.selectivity();
            } else {
                filters.add(filter);
            }
        }
        List<Slice> remaining = slices.stream().filter(added::mayMatch).toList();
        long rows = rowsOf(remaining);
        double keptShare = (double) rows / Math.max(1, sourceRows);
        ScanFilter fitted = new ScanFilter(
                        column.index(), added.match(), rows == 0 ? 1 : Math.min(1, added.selectivity() / keptShare))
                .fittedTo(remaining, rows, resources.memory());
        filters.add(fitted);
        filters.sort(Comparator.comparingDouble(ScanFilter::selectivity));
        return new Pipeline(
                resources,
                remaining,
                filters,
                steps,
                estimate * keptShare * fitted.selectivity(),
                maxFanOut,
                mayStopEarly);
    }

    /** Only so many segments: those in which a column reaches lowest, or highest. */
    public Pipeline bestSegments(ScanColumn column, boolean highest, int count) {
        List<Slice> best = slices.stream()
                .sorted(Comparator.comparingLong(slice -> highest
                        ? ~slice.bounds(column.index()).max()
                        : slice.bounds(column.index()).min()))
                .limit(count)
                .toList();
        return new Pipeline(resources, best, scanFilters, steps, estimatedRows, maxFanOut, mayStopEarly);
    }

    private static long rowsOf(List<Slice> slices) {
        long rows = 0;
        for (Slice slice : slices) {
            rows += slice.rowCount();
        }
        return rows;
    }

    /**
     * Pushes all rows to sinks, one for each thread that takes part.
     *
     * @param evaluated the expressions that the sinks evaluate
     * @return the sinks; at least one
     */
    public <S extends Sink> List<S> run(Collection<Expression> evaluated, Supplier<S> newSink) {
        List<List<Slice>> morsels = Morsels.of(slices, resources.batchRows());
        boolean parallel = morsels.size() > 1 && !needsStatementThread(evaluated);
        return run(morsels, parallel ? Integer.MAX_VALUE : 1, newSink);
    }

    /** Pushes rows to one sink, in order and on the statement's thread, until it is full. */
    public <S extends Sink> S runInOrder(S sink) {
        return run(Morsels.of(slices, resources.batchRows()), 1, () -> sink).get(0);
    }

    private <S extends Sink> List<S> run(List<List<Slice>> morsels, int threads, Supplier<S> newSink) {
        resources.scanned().addAll(slices);
        try {
            List<Worker<S>> workers = resources
                    .statement()
                    .forEach(morsels.size(), threads, () -> newWorker(newSink.get()), (worker, morsel) -> {
                        for (Slice slice : morsels.get(morsel)) {
                            worker.scan(morsel, slice);
                        }
                    });
            return workers.stream().map(Worker::sink).toList();
        } finally {
            steps.forEach(Step::finishRun);
        }
    }

    private <S extends Sink> Worker<S> newWorker(S sink) {
        return new Worker<>(scanFilters, steps, sink, resources.newFrame(maxRows()), resources.statement());
    }

    private boolean needsStatementThread(Collection<Expression> evaluated) {
        List<Expression> roots = new ArrayList<>(evaluated);
        steps.forEach(step -> roots.addAll(step.expressions()));
        return ExpressionGraph.closure(roots).stream().anyMatch(Expression::needsStatementThread);
    }
}
