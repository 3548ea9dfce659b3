package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * Rows that have not been produced yet: a source, and the steps that they will pass through. Immutable, and it may be
 * run any number of times. Columns are not part of it; they are expressions that a sink evaluates.
 */
public final class Pipeline {
    private static final double UNKNOWN_SELECTIVITY = 0.3;

    private final Resources resources;
    private final Scan scan;
    private final List<Step> steps;
    private final double estimatedRows;
    private final double maxFanOut;
    private final boolean mayStopEarly;

    private Pipeline(
            Resources resources,
            Scan scan,
            List<Step> steps,
            double estimatedRows,
            double maxFanOut,
            boolean mayStopEarly) {
        this.resources = resources;
        this.scan = scan;
        this.steps = steps;
        this.maxFanOut = maxFanOut;
        this.mayStopEarly = mayStopEarly;
        this.estimatedRows = Math.min(estimatedRows, maxRows());
    }

    /** A scan of a cached table. */
    public static Pipeline over(List<Slice> slices, Resources resources) {
        return new Pipeline(resources, Scan.of(slices, List.of()), List.of(), Double.MAX_VALUE, 1, false);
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
        return scan.rows();
    }

    public double estimatedRows() {
        return estimatedRows;
    }

    /** A certain upper bound on the rows. */
    public double maxRows() {
        return scan.rows() == 0 ? 0 : scan.rows() * maxFanOut;
    }

    /** Whether the rows are exactly those of the source's slices. */
    public boolean isBareScan() {
        return scan.filters().isEmpty() && steps.stream().allMatch(RowCounter.class::isInstance);
    }

    /** Whether only a few of the rows may ever be read, so that work done ahead for all of them may be wasted. */
    public boolean mayStopEarly() {
        return mayStopEarly;
    }

    public Pipeline stoppingEarly() {
        return new Pipeline(resources, scan, steps, estimatedRows, maxFanOut, true);
    }

    public Pipeline withEstimate(double rows) {
        return new Pipeline(resources, scan, steps, rows, maxFanOut, mayStopEarly);
    }

    /** Appends a step that makes {@code fanOut} rows of each on average, and {@code most} at most. */
    public Pipeline then(Step step, double fanOut, double most) {
        List<Step> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Pipeline(resources, scan, longer, estimatedRows * fanOut, maxFanOut * most, mayStopEarly);
    }

    /** Keeps the rows for which the condition is true, testing as much of it as possible in the scan. */
    public Pipeline filter(Expression condition) {
        Expression test = condition.source();
        if (test instanceof TruthTest truth) {
            return filter(truth.operand());
        }
        if (test instanceof Logic logic && logic.isAnd()) {
            Pipeline filtered = this;
            for (Expression conjunct : logic.operands()) {
                filtered = filtered.filter(conjunct);
            }
            return filtered;
        }
        if (!isScanTest(test)) {
            test = ConditionTable.of(test, scan.rows(), resources);
        }
        if (test.domain().max() == 0 || Constant.isNull(test)) {
            return withScan(Scan.EMPTY);
        }
        if (test.domain().min() == 1 && !test.domain().nullable()) {
            return this;
        }
        if (test instanceof MatchTest match && match.operand().source() instanceof ScanColumn column) {
            return withScan(scan.filter(column, match, resources.memory()));
        }
        double selectivity = test instanceof MatchTest match ? match.selectivity() : UNKNOWN_SELECTIVITY;
        return then(new FilterStep(test), selectivity, 1);
    }

    /** Whether the scan itself can apply this condition. */
    public static boolean isScanTest(Expression condition) {
        return condition instanceof MatchTest match && match.operand().source() instanceof ScanColumn;
    }

    private Pipeline withScan(Scan narrower) {
        double expected = scan.expectedRows();
        double estimate = expected == 0 ? 0 : estimatedRows * (narrower.expectedRows() / expected);
        return new Pipeline(resources, narrower, steps, estimate, maxFanOut, mayStopEarly);
    }

    /** Only so many segments: those in which a column reaches lowest, or highest. */
    public Pipeline bestSegments(ScanColumn column, boolean highest, int count) {
        return withScan(scan.bestSegments(column, highest, count));
    }

    /**
     * Pushes all rows to sinks, one for each thread that takes part.
     *
     * @param evaluated the expressions that the sinks evaluate
     * @return the sinks; at least one
     */
    public <S extends Sink> List<S> run(Collection<Expression> evaluated, Supplier<S> newSink) {
        List<List<Slice>> morsels = Morsels.of(scan.slices(), resources.batchRows());
        boolean parallel = morsels.size() > 1 && !needsStatementThread(evaluated);
        return run(morsels, parallel ? Integer.MAX_VALUE : 1, newSink);
    }

    /** Pushes rows to one sink, in order and on the statement's thread, until it is full. */
    public <S extends Sink> S runInOrder(S sink) {
        return run(Morsels.of(scan.slices(), resources.batchRows()), 1, () -> sink)
                .get(0);
    }

    private <S extends Sink> List<S> run(List<List<Slice>> morsels, int threads, Supplier<S> newSink) {
        resources.scanned().addAll(scan.slices());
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
        return new Worker<>(scan.filters(), steps, sink, resources.newFrame(maxRows()), resources.statement());
    }

    private boolean needsStatementThread(Collection<Expression> evaluated) {
        List<Expression> roots = new ArrayList<>(evaluated);
        steps.forEach(step -> roots.addAll(step.expressions()));
        return ExpressionGraph.closure(roots).stream().anyMatch(Expression::needsStatementThread);
    }
}
