package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.ValueType;

/** Zoned times, whose tag is their offset from UTC. Offsets here count quarters of an hour. */
public final class MixedOffsets {
    private MixedOffsets() {}

    /**
     * A scaled instant at an offset.
     *
     * @throws ArithmeticException if the two do not fit in a long
     */
    public static Expression join(ValueType type, Expression instant, Expression offset) {
        boolean atUtc = offset.domain().min() == 0 && offset.domain().max() == 0;
        return atUtc ? Retyped.of(instant, type) : joinAlways(type, instant, offset);
    }

    /** As {@link #join}, but with the mixed codec even at UTC. */
    public static Expression joinAlways(ValueType type, Expression instant, Expression offset) {
        Codec.MixedOffset codec = new Codec.MixedOffset(instant.domain().scale());
        return Tags.join(type, codec, instant, Linear.of(offset, 1, Codec.MixedOffset.UTC_TAG));
    }

    /** Of a scaled or mixed time. Arbitrary where that is NULL. */
    public static Expression offsetOf(Expression time) {
        return time.domain().codec() instanceof Codec.MixedOffset
                ? Linear.of(Tags.tagOf(time), 1, -Codec.MixedOffset.UTC_TAG)
                : Constant.of(0);
    }
}
