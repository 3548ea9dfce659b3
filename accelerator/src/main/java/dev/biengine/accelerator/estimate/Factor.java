package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.expression.UnaryKernel;
import dev.biengine.accelerator.value.Codec.FloatBits;

/** An estimate's values for a product or quotient: NaN, whatever the bounds say, where that might underflow or overflow. */
final class Factor extends UnaryKernel {
    private static final long SMALLEST = FloatBits.encode(1e-150);
    private static final long LARGEST = FloatBits.encode(1e150);
    private static final long UNKNOWN = FloatBits.encode(Double.NaN);

    private Factor(Expression doubles) {
        super(doubles.domain(), doubles);
    }

    static Expression of(Expression doubles) {
        boolean isSafe = doubles.source() instanceof ToDouble
                || Constant.isNull(doubles)
                || (doubles.domain().min() >= SMALLEST && doubles.domain().max() <= LARGEST);
        return isSafe ? doubles : new Factor(doubles);
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            long size = in[i] ^ (in[i] >> 63);
            out[i] = size == 0 || (size >= SMALLEST && size <= LARGEST) ? in[i] : UNKNOWN;
        }
    }
}
