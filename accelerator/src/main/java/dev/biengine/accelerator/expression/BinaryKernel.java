package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import org.jspecify.annotations.Nullable;

/** A function of two operands that is NULL where either is. */
public abstract class BinaryKernel extends Expression {
    private final Expression left;
    private final Expression right;

    protected BinaryKernel(Domain domain, Expression left, Expression right) {
        super(domain.withNullable(left.domain().nullable() || right.domain().nullable()), left, right);
        this.left = left;
        this.right = right;
    }

    /** Computes the rows; a kernel that can fail skips those in {@code nulls}. */
    protected abstract void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out);

    @Override
    protected final Vector evaluate(Frame frame, Vector out) {
        Vector leftVector = frame.get(left);
        Vector rightVector = frame.get(right);
        Nulls.union(leftVector, rightVector, frame.count(), out);
        compute(leftVector.values(), rightVector.values(), out.nulls(), frame.count(), out.values());
        return out;
    }
}
