package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** SQL's three-valued AND and OR, and the other boolean operators in their terms. */
public final class Logic extends Expression {
    /** The value of one operand that settles the result: 0 for AND, 1 for OR. */
    private final long decisive;

    private Logic(long decisive, List<Expression> operands) {
        super(Domain.ofBooleans(anyNullable(operands)), operands);
        this.decisive = decisive;
    }

    public static Expression and(List<Expression> operands) {
        return of(false, operands);
    }

    public static Expression and(Expression left, Expression right) {
        return and(List.of(left, right));
    }

    public static Expression or(List<Expression> operands) {
        return of(true, operands);
    }

    public static Expression or(Expression left, Expression right) {
        return or(List.of(left, right));
    }

    public static Expression not(Expression operand) {
        return Linear.of(operand, -1, 1);
    }

    /** The constant where the operand is not NULL, and otherwise NULL. */
    static Expression unlessNull(Expression operand, boolean value) {
        return Choice.orNull(not(NullTest.isNull(operand)), Constant.of(value));
    }

    private static Expression of(boolean decisive, List<Expression> operands) {
        List<Expression> open = new ArrayList<>();
        for (Expression operand : operands) {
            if (!(operand instanceof Constant constant) || constant.isNull()) {
                open.add(operand);
            } else if (constant.isTrue() == decisive) {
                return Constant.of(decisive);
            }
        }
        return switch (open.size()) {
            case 0 -> Constant.of(!decisive);
            case 1 -> open.get(0);
            default -> new Logic(decisive ? 1 : 0, open);
        };
    }

    public boolean isAnd() {
        return decisive == 0;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        int count = frame.count();
        // Until the last loop, a row's value says whether some operand has settled it.
        long[] values = out.values();
        long flip = decisive ^ 1;
        Arrays.fill(values, 0, count, 0);
        boolean[] unknown = null;
        for (Expression operand : operands()) {
            Vector vector = frame.get(operand);
            boolean[] nulls = vector.nulls();
            if (nulls == null) {
                settle(vector.values(), flip, count, values);
            } else {
                unknown = unknown == null ? out.clearedNulls(count) : unknown;
                settle(vector.values(), nulls, flip, count, values, unknown);
            }
        }
        if (unknown == null) {
            out.setNoNulls();
        } else {
            for (int i = 0; i < count; i++) {
                unknown[i] &= values[i] == 0;
            }
        }
        for (int i = 0; i < count; i++) {
            values[i] ^= flip;
        }
        return out;
    }

    private static void settle(long[] in, long flip, int count, long[] settled) {
        for (int i = 0; i < count; i++) {
            settled[i] |= in[i] ^ flip;
        }
    }

    private static void settle(long[] in, boolean[] nulls, long flip, int count, long[] settled, boolean[] unknown) {
        for (int i = 0; i < count; i++) {
            settled[i] |= nulls[i] ? 0 : in[i] ^ flip;
            unknown[i] |= nulls[i];
        }
    }
}
