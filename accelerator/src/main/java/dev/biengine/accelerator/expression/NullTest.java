package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** IS NULL. */
public final class NullTest extends Expression {
    private final Expression operand;

    private NullTest(Expression operand) {
        super(Domain.ofBooleans(false), operand);
        this.operand = operand;
    }

    public static Expression isNull(Expression operand) {
        if (operand instanceof Constant || !operand.domain().nullable()) {
            return Constant.of(operand.domain().nullable());
        }
        return new NullTest(operand);
    }

    public static Expression isNotNull(Expression operand) {
        return Logic.not(isNull(operand));
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        boolean[] nulls = frame.get(operand).nulls();
        int count = frame.count();
        long[] values = out.values();
        if (nulls == null) {
            Arrays.fill(values, 0, count, 0);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = nulls[i] ? 1 : 0;
            }
        }
        out.setNoNulls();
        return out;
    }
}
