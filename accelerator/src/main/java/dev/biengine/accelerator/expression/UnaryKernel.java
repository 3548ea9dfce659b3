package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;

/** A function of one operand that cannot fail, and is NULL where the operand is. */
public abstract class UnaryKernel extends Expression {
    protected final Expression operand;

    protected UnaryKernel(Domain domain, Expression operand) {
        super(domain.withNullable(operand.domain().nullable()), operand);
        this.operand = operand;
    }

    public final Expression operand() {
        return operand;
    }

    /** Computes every row, including the arbitrary longs under NULLs. */
    protected abstract void compute(long[] in, int count, long[] out);

    @Override
    protected final Vector evaluate(Frame frame, Vector out) {
        Vector in = frame.get(operand);
        compute(in.values(), frame.count(), out.values());
        out.shareNulls(in.nulls());
        return out;
    }
}
