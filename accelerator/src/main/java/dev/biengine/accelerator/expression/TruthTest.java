package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;

/** IS TRUE, which is never NULL. */
public final class TruthTest extends Expression {
    private final Expression operand;

    private TruthTest(Expression operand) {
        super(Domain.ofBooleans(false), operand);
        this.operand = operand;
    }

    public static Expression of(Expression operand) {
        if (operand instanceof Constant constant) {
            return Constant.of(constant.isTrue());
        }
        return operand.domain().nullable() ? new TruthTest(operand) : operand;
    }

    public Expression operand() {
        return operand;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Vector in = frame.get(operand);
        boolean[] nulls = in.nulls();
        if (nulls == null) {
            return in;
        }
        long[] truths = in.values();
        long[] values = out.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            values[i] = nulls[i] ? 0 : truths[i];
        }
        out.setNoNulls();
        return out;
    }
}
