package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Rows that have not been produced yet: a scan and the steps that its rows will pass through, or after a UNION ALL
 * several such branches, one after the other. Immutable, and it may be run any number of times. Columns are not part of
 * it; they are expressions that a sink evaluates.
 */
public final class Pipeline {
    private final Resources resources;
    private final List<Branch> branches;
    private final boolean mayStopEarly;

    private Pipeline(Resources resources, List<Branch> branches, boolean mayStopEarly) {
        this.resources = resources;
        this.branches = branches;
        this.mayStopEarly = mayStopEarly;
    }

    /** A scan of a cached table. */
    public static Pipeline over(List<Slice> slices, Resources resources) {
        return new Pipeline(resources, List.of(Branch.over(slices)), false);
    }

    /** A scan of an intermediate result. */
    public static Pipeline over(int rowCount, Resources resources) {
        return over(rowCount == 0 ? List.of() : List.of(new Slice(new ColumnChunk[0], 0, rowCount)), resources);
    }

    /**
     * The rows of several pipelines, one after the other. Nothing is stored.
     *
     * @param columns for each column of the result, what it is in each input, under one codec
     */
    public static Flow concatenate(List<Pipeline> inputs, List<List<Expression>> columns) {
        Expression union = new Unused();
        List<Branch> all = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            all.addAll(inputs.get(input).then(new UnionColumn.Arrival(union, input), 1, 1).branches);
        }
        return new Flow(
                new Pipeline(inputs.get(0).resources, all, false),
                columns.stream()
                        .<Expression>map(column -> new UnionColumn(union, column))
                        .toList());
    }

    public Resources resources() {
        return resources;
    }

    /** How many rows the scans look at. */
    public long sourceRows() {
        return (long) sum(branch -> (double) branch.scan().rows());
    }

    public double estimatedRows() {
        return sum(Branch::estimatedRows);
    }

    /** A certain upper bound on the rows. */
    public double maxRows() {
        return sum(Branch::maxRows);
    }

    /** Whether the rows are exactly those of one source's slices. */
    public boolean isBareScan() {
        return branches.size() == 1 && branches.get(0).isBareScan();
    }

    /** Whether only a few of the rows may ever be read, so that work done ahead for all of them may be wasted. */
    public boolean mayStopEarly() {
        return mayStopEarly;
    }

    public Pipeline stoppingEarly() {
        return new Pipeline(resources, branches, true);
    }

    public Pipeline withEstimate(double rows) {
        double before = estimatedRows();
        return map(branch ->
                branch.withEstimate(before == 0 ? rows / branches.size() : rows * (branch.estimatedRows() / before)));
    }

    /** Appends a step that makes {@code fanOut} rows of each on average, and {@code most} at most. */
    public Pipeline then(Step step, double fanOut, double most) {
        return map(branch -> branch.then(step, fanOut, most));
    }

    /** Keeps the rows for which the condition is true, testing as much of it as possible in the scans. */
    public Pipeline filter(Expression condition) {
        return map(branch -> branch.filter(condition, resources));
    }

    /** Whether this condition is handed to the scans. */
    public static boolean isScanTest(Expression condition) {
        return condition instanceof MatchTest match
                && (match.operand().source() instanceof ScanColumn
                        || match.operand().source() instanceof UnionColumn);
    }

    /** Only so many segments: those in which a column reaches lowest, or highest. */
    public Pipeline bestSegments(ScanColumn column, boolean highest, int count) {
        return map(branch -> branch.withScan(branch.scan().bestSegments(column, highest, count)));
    }

    /**
     * Pushes all rows to sinks, one for each thread that takes part.
     *
     * @param evaluated the expressions that the sinks evaluate
     * @return the sinks; at least one
     */
    public <S extends Sink> List<S> run(Collection<Expression> evaluated, Supplier<S> newSink) {
        List<List<Morsels.Piece>> morsels = Morsels.of(branches, resources.batchRows());
        boolean parallel = morsels.size() > 1 && !needsStatementThread(evaluated);
        return run(morsels, parallel ? Integer.MAX_VALUE : 1, newSink);
    }

    /** Pushes rows to one sink, in order and on the statement's thread, until it is full. */
    public <S extends Sink> S runInOrder(S sink) {
        return run(Morsels.of(branches, resources.batchRows()), 1, () -> sink).get(0);
    }

    private <S extends Sink> List<S> run(List<List<Morsels.Piece>> morsels, int threads, Supplier<S> newSink) {
        branches.forEach(branch -> resources.scanned().addAll(branch.scan().slices()));
        try (QueryMemory frames = resources.statement().newStage()) {
            List<Worker<S>> workers = resources
                    .statement()
                    .forEach(
                            morsels.size(),
                            threads,
                            () -> new Worker<>(branches, newSink.get(), resources, frames),
                            (worker, morsel) -> {
                                for (Morsels.Piece piece : morsels.get(morsel)) {
                                    worker.scan(morsel, piece);
                                }
                            });
            return workers.stream().map(Worker::sink).toList();
        } finally {
            branches.forEach(branch -> branch.steps().forEach(Step::finishRun));
        }
    }

    private boolean needsStatementThread(Collection<Expression> evaluated) {
        List<Expression> roots = new ArrayList<>(evaluated);
        branches.forEach(branch -> branch.steps().forEach(step -> roots.addAll(step.expressions())));
        return ExpressionGraph.needsStatementThread(roots);
    }

    private Pipeline map(UnaryOperator<Branch> change) {
        List<Branch> changed = new ArrayList<>(branches);
        changed.replaceAll(change);
        return new Pipeline(resources, changed, mayStopEarly);
    }

    private double sum(ToDoubleFunction<Branch> figure) {
        double sum = 0;
        for (Branch branch : branches) {
            sum += figure.applyAsDouble(branch);
        }
        return sum;
    }
}
