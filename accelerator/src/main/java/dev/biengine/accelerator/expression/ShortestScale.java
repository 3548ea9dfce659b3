package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;

/** How many digits a scaled number has after the point, without trailing zeros. */
public final class ShortestScale extends UnaryKernel {
    private final int scale;

    private ShortestScale(Expression number, int scale) {
        super(Domain.ofNumbers(0, scale, number.domain().nullable()), number);
        this.scale = scale;
    }

    public static Expression of(Expression number) {
        int scale = number.domain().scale();
        return scale == 0 ? Constant.of(0) : new ShortestScale(number, scale);
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            int digits = scale;
            for (long rest = in[i]; digits > 0 && rest % 10 == 0; rest /= 10) {
                digits--;
            }
            out[i] = digits;
        }
    }
}
