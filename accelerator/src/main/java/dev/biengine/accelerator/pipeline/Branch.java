package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.List;

/**
 * One scan of a pipeline, and the steps that its rows pass through.
 *
 * @param maxFanOut how many rows the steps can make of one
 */
record Branch(Scan scan, List<Step> steps, double estimatedRows, double maxFanOut) {
    private static final double UNKNOWN_SELECTIVITY = 0.3;

    Branch {
        estimatedRows = Math.min(estimatedRows, maxRows(scan, maxFanOut));
    }

    static Branch over(List<Slice> slices) {
        return new Branch(Scan.of(slices, List.of()), List.of(), Double.MAX_VALUE, 1);
    }

    double maxRows() {
        return maxRows(scan, maxFanOut);
    }

    boolean isBareScan() {
        return scan.filters().isEmpty() && steps.stream().allMatch(RowCounter.class::isInstance);
    }

    Branch withEstimate(double rows) {
        return new Branch(scan, steps, rows, maxFanOut);
    }

    Branch withScan(Scan narrower) {
        double expected = scan.expectedRows();
        double estimate = expected == 0 ? 0 : estimatedRows * (narrower.expectedRows() / expected);
        return new Branch(narrower, steps, estimate, maxFanOut);
    }

    Branch then(Step step, double fanOut, double most) {
        List<Step> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Branch(scan, longer, estimatedRows * fanOut, maxFanOut * most);
    }

    Branch filter(Expression condition, Resources resources) {
        Expression test = condition.source();
        if (test instanceof TruthTest truth) {
            return filter(truth.operand(), resources);
        }
        if (test instanceof Logic logic && logic.isAnd()) {
            Branch filtered = this;
            for (Expression conjunct : logic.operands()) {
                filtered = filtered.filter(conjunct, resources);
            }
            return filtered;
        }
        if (test instanceof MatchTest match && match.operand().source() instanceof UnionColumn union) {
            return filter(MatchTest.of(union.after(steps), match.match()), resources);
        }
        if (!Pipeline.isScanTest(test)) {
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

    private static double maxRows(Scan scan, double maxFanOut) {
        return scan.rows() == 0 ? 0 : scan.rows() * maxFanOut;
    }
}
