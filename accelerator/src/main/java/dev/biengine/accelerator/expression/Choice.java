package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One of two values, which have the same codec. Unless a whole batch takes one, both are computed and blended. */
public final class Choice extends Expression {
    private final Expression condition;
    private final Expression whenTrue;
    private final Expression otherwise;

    private Choice(Domain domain, Expression condition, Expression whenTrue, Expression otherwise) {
        super(domain, condition, whenTrue, otherwise);
        this.condition = condition;
        this.whenTrue = whenTrue;
        this.otherwise = otherwise;
    }

    public static Expression of(Expression condition, Expression whenTrue, Expression otherwise) {
        if (condition instanceof Constant constant) {
            return constant.isTrue() ? whenTrue : otherwise;
        }
        Domain first = whenTrue.domain();
        Domain second = otherwise.domain();
        Domain domain;
        if (Constant.isNull(whenTrue) || Constant.isNull(otherwise)) {
            domain = Constant.isNull(whenTrue) ? second : first;
        } else {
            domain = first.union(second);
        }
        return new Choice(
                domain.withNullable(first.nullable() || second.nullable()),
                TruthTest.of(condition),
                whenTrue,
                otherwise);
    }

    /** The value where the condition is true, and otherwise NULL. */
    public static Expression orNull(Expression condition, Expression value) {
        return of(condition, value, Constant.nullLike(value.domain()));
    }

    /** The first value unless it is NULL, and then the second. */
    public static Expression coalesce(Expression value, Expression fallback) {
        Expression choice = of(NullTest.isNull(value), fallback, value);
        return Retyped.of(
                choice,
                choice.domain()
                        .withNullable(
                                value.domain().nullable() && fallback.domain().nullable()));
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        long[] conditions = frame.get(condition).values();
        int count = frame.count();
        if (Arrays.equals(conditions, 0, count - 1, conditions, 1, count)) {
            // As for COALESCE in a segment without NULLs.
            return frame.get(conditions[0] != 0 ? whenTrue : otherwise);
        }
        Vector first = frame.get(whenTrue);
        if (Constant.isNull(otherwise) && !domain().isBoxed()) {
            return mask(conditions, first, count, out);
        }
        Vector second = frame.get(otherwise);
        if (domain().isBoxed()) {
            @Nullable Object[] objects = out.objects();
            for (int i = 0; i < count; i++) {
                objects[i] = (conditions[i] != 0 ? first : second).objects()[i];
            }
        } else {
            blend(conditions, first.values(), second.values(), count, out.values());
        }
        if (first.nulls() == null && second.nulls() == null) {
            out.setNoNulls();
        } else {
            boolean[] nulls = out.writableNulls();
            for (int i = 0; i < count; i++) {
                boolean chosen = conditions[i] != 0;
                nulls[i] = (chosen & first.isNull(i)) | (!chosen & second.isNull(i));
            }
        }
        return out;
    }

    /** FILTER, and CASE without ELSE. */
    private static Vector mask(long[] conditions, Vector values, int count, Vector out) {
        System.arraycopy(values.values(), 0, out.values(), 0, count);
        boolean[] nulls = out.writableNulls();
        for (int i = 0; i < count; i++) {
            nulls[i] = ((int) conditions[i] & 1) == 0;
        }
        boolean[] alreadyNull = values.nulls();
        for (int i = 0; alreadyNull != null && i < count; i++) {
            nulls[i] |= alreadyNull[i];
        }
        return out;
    }

    private static void blend(long[] conditions, long[] first, long[] second, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = second[i] ^ ((first[i] ^ second[i]) & -conditions[i]);
        }
    }
}
