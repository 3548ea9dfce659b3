package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.aggregate.Aggregation;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.plan.Windowing;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.window.WindowEvaluation;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;

/**
 * A grouping rounds a sum of floats, and a window may keep all its digits. A statement that does both over ungrouped rows
 * may compare the two, so it starts again with every sum exact.
 */
final class SumSpellings {
    /** The statement has to run with {@link Resources#exactSums}. */
    static final class Mixed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Mixed() {
            super(null, null, false, false);
        }
    }

    private final Resources resources;
    private boolean someExact;
    private boolean someRounded;

    SumSpellings(Resources resources) {
        this.resources = resources;
    }

    void note(Aggregate aggregate, List<Aggregation.Call> calls) {
        for (Aggregation.Call call : calls) {
            note(aggregate.getInput(), call.function(), call.arguments(), summed -> true);
        }
    }

    void note(Windowing windowing, Window window, Flow input) {
        for (Window.Call call : window.calls()) {
            if (call.aggregate() != null) {
                note(
                        windowing.getInput(),
                        call.aggregate(),
                        input.columns(call.arguments()),
                        summed -> WindowEvaluation.roundsSumOf(summed, window));
            }
        }
    }

    private void note(RelNode input, AggregateFunction function, List<Expression> arguments, Predicate<Domain> rounds) {
        if (resources.exactSums()
                || function.kind() != AggregateFunction.Kind.SUM
                || function.type().kind() != Kind.DECFLOAT) {
            return;
        }
        Domain summed = arguments.get(0).domain();
        if (summed.isScaled() || isGrouped(input)) {
            return;
        }
        someRounded |= rounds.test(summed);
        someExact |= !rounds.test(summed);
        if (someRounded && someExact) {
            throw new Mixed();
        }
    }

    private static boolean isGrouped(RelNode rows) {
        return rows instanceof SharedInput shared
                ? isGrouped(shared.plan().root())
                : rows instanceof Aggregate
                        || (!rows.getInputs().isEmpty()
                                && rows.getInputs().stream().allMatch(SumSpellings::isGrouped));
    }
}
