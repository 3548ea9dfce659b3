package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** Tests whose result is never NULL: IS NULL and IS TRUE. */
public final class NullTest extends Expression {
    private final Expression operand;
    private final boolean forTruth;

    private NullTest(Expression operand, boolean forTruth) {
        super(Domain.ofBooleans(false), operand);
        this.operand = operand;
        this.forTruth = forTruth;
    }

    public static Expression isNull(Expression operand) {
        if (operand instanceof Constant || !operand.domain().nullable()) {
            return Constant.of(operand.domain().nullable());
        }
        return new NullTest(operand, false);
    }

    public static Expression isNotNull(Expression operand) {
        return Logic.not(isNull(operand));
    }

    public static Expression isTrue(Expression operand) {
        if (operand instanceof Constant constant) {
            return Constant.of(constant.isTrue());
        }
        return operand.domain().nullable() ? new NullTest(operand, true) : operand;
    }

    /** A condition that holds for the same rows, and is cheaper where NULL counts as false. */
    public Expression asCondition() {
        return forTruth ? operand : this;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Vector in = frame.get(operand);
        boolean[] nulls = in.nulls();
        int count = frame.count();
        long[] values = out.values();
        if (nulls == null) {
            if (forTruth) {
                return in;
            }
            Arrays.fill(values, 0, count, 0);
        } else if (forTruth) {
            long[] truths = in.values();
            for (int i = 0; i < count; i++) {
                values[i] = nulls[i] ? 0 : truths[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = nulls[i] ? 1 : 0;
            }
        }
        out.setNoNulls();
        return out;
    }
}
