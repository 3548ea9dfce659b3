package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;

/** Decimals whose tag is the scale that they print with. */
public final class MixedScales {
    private MixedScales() {}

    /**
     * A decimal with the value of {@code number}, a scaled expression, that prints with {@code scale} digits.
     *
     * @throws ArithmeticException if the two do not fit in a long
     */
    public static Expression join(ValueType type, Expression number, Expression scale) {
        Domain numbers = number.domain();
        if (scale.domain().min() == numbers.scale() && scale.domain().max() == numbers.scale()) {
            return Retyped.of(number, type);
        }
        return joinAlways(type, number, scale, (int) scale.domain().max());
    }

    /** As {@link #join}, but with the mixed codec even where all scales are the same. */
    public static Expression joinAlways(ValueType type, Expression number, Expression scale, int maxOwnScale) {
        Codec.MixedScale codec = new Codec.MixedScale(number.domain().scale(), maxOwnScale);
        if (maxOwnScale > codec.tagMask()) {
            throw new ArithmeticException("Too many digits after the point");
        }
        return Tags.join(type, codec, number, scale);
    }

    /** The digits that a scaled or mixed decimal prints after the point. Arbitrary where the decimal is NULL. */
    public static Expression scaleOf(Expression decimal) {
        return decimal.domain().codec() instanceof Codec.MixedScale
                ? Tags.tagOf(decimal)
                : Constant.of(decimal.domain().scale());
    }
}
