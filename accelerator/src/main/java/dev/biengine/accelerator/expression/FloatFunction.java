package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A function of one or two doubles. */
public final class FloatFunction extends BinaryKernel {
    /** What is known of such a function. One that takes a single double ignores {@code y}. */
    public interface Definition {
        DoubleBinaryOperator function();

        /** One that may be a few more roundings off, and is faster. */
        DoubleBinaryOperator approximation();

        /** Whether the host raises an error. Asked only if some result is not finite. */
        boolean fails(double x, double y);

        /** The most that the exact result changes by if the operands change by so much; infinite or NaN if unknown. */
        double change(double x, double changeOfX, double y, double changeOfY, double result);
    }

    private final Definition definition;
    private final boolean checked;

    /** The operands have the bits of doubles. */
    public FloatFunction(Domain result, Definition definition, Expression x, Expression y) {
        this(result, definition, x, y, true);
    }

    private FloatFunction(Domain result, Definition definition, Expression x, Expression y, boolean checked) {
        super(result, x, y);
        this.definition = definition;
        this.checked = checked;
    }

    public Definition definition() {
        return definition;
    }

    /** The same function of other operands. Unless it is checked, it is approximate and never fails. */
    public Expression appliedTo(Expression x, Expression y, boolean isChecked) {
        return new FloatFunction(domain(), definition, x, y, isChecked);
    }

    @Override
    protected void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        DoubleBinaryOperator function = checked ? definition.function() : definition.approximation();
        boolean finite = Loops.BY_FUNCTION.get(function.getClass()).ofDoubles(function, left, right, nulls, count, out);
        for (int i = 0; checked && !finite && i < count; i++) {
            if ((nulls == null || !nulls[i])
                    && definition.fails(FloatBits.decode(left[i]), FloatBits.decode(right[i]))) {
                throw DeclinedException.dataError("a function's argument that is out of range");
            }
        }
    }
}
