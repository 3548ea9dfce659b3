package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.List;

/**
 * A column of a UNION ALL: in each branch, that of the input which the branch comes from. Those are not its operands,
 * since each can be evaluated only on its own input's rows.
 */
final class UnionColumn extends Expression {
    /** Follows the steps of one input, and tells the frame of its branch that the rows come from there. */
    record Arrival(Expression union, int input) implements Step {
        @Override
        public Sink open(Frame frame, Sink next, StatementContext statement) {
            currentInput(union, frame)[0] = input;
            return next;
        }

        @Override
        public List<Expression> expressions() {
            return List.of();
        }
    }

    private final Expression union;
    private final List<Expression> inputs;
    private final boolean needsStatementThread;

    /** {@code union} is never evaluated, and only names the union. The inputs have one codec. */
    UnionColumn(Expression union, List<Expression> inputs) {
        super(inputs.stream().map(Expression::domain).reduce(Domain::union).orElseThrow());
        this.union = union;
        this.inputs = inputs;
        needsStatementThread = ExpressionGraph.needsStatementThread(inputs);
    }

    /** What this column is in the rows that have passed these steps. */
    Expression after(List<Step> steps) {
        for (Step step : steps) {
            if (step instanceof Arrival arrival && arrival.union().equals(union)) {
                return inputs.get(arrival.input());
            }
        }
        throw new IllegalArgumentException("The rows are not those of this union");
    }

    @Override
    public boolean needsStatementThread() {
        return needsStatementThread;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        return frame.get(inputs.get(currentInput(union, frame)[0]));
    }

    private static int[] currentInput(Expression union, Frame frame) {
        return frame.state(union, int[].class, () -> new int[1]);
    }
}
