package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.BinaryKernel;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import org.jspecify.annotations.Nullable;

/** One end of the range around an estimate. Where nothing is known, it is that end of SQL's order. */
final class Edge extends BinaryKernel {
    /** Leaves room for the roundings of the error's own arithmetic and of the edge, and for the edge's printed form. */
    private static final double MARGIN = 4;

    private final boolean high;

    private Edge(Estimate estimate, boolean high) {
        super(Domain.anyFloat(estimate.value().domain().type()), estimate.value(), estimate.error());
        this.high = high;
    }

    static Expression of(Estimate estimate, boolean high) {
        return estimate.value() instanceof Constant value
                        && !value.isNull()
                        && estimate.error() instanceof Constant error
                ? Constant.of(value.domain().type(), Codec.FLOAT_BITS, edge(value.encoded(), error.encoded(), high))
                : new Edge(estimate, high);
    }

    @Override
    protected void compute(long[] values, long[] errors, boolean @Nullable [] nulls, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = edge(values[i], errors[i], high);
        }
    }

    private static long edge(long valueBits, long errorBits, boolean high) {
        double value = FloatBits.decode(valueBits);
        double reach = MARGIN * Estimate.distance(value, FloatBits.decode(errorBits));
        if (reach < Double.POSITIVE_INFINITY) {
            return FloatBits.encode(high ? value + reach : value - reach);
        }
        return FloatBits.encode(high ? Double.NaN : Double.NEGATIVE_INFINITY);
    }
}
