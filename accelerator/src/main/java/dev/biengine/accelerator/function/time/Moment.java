package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.MixedOffsets;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.number.Numbers;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;

/**
 * A date or a time as a clock and a calendar show it, which for a zoned one is at its own offset. Methods throw
 * {@link ArithmeticException} if longs cannot give the host's result.
 *
 * @param local scaled seconds from 1970, or from midnight
 * @param offset in quarters of an hour; zero for what has no zone
 */
public record Moment(Expression local, Expression offset) {
    static final long MINUTE = 60;
    static final long HOUR = 60 * MINUTE;
    static final long DAY = 24 * HOUR;

    /** Well inside the years that the host and the JDK can represent. */
    private static final double MAX_SECONDS = 1e15;

    public Moment {
        Call.require(local.domain().magnitude()
                        / (double) PowersOfTen.of(local.domain().scale())
                < MAX_SECONDS);
    }

    public static Moment of(Expression time) {
        Kind kind = time.domain().type().kind();
        Expression number = Tags.numberOf(time);
        Call.require(number.domain().isScaled() && (kind.isDateOrTimestamp() || kind == Kind.TIME || kind.isZoned()));
        Expression offset = MixedOffsets.offsetOf(time);
        return new Moment(kind == Kind.DATE ? Linear.of(number, DAY, 0) : shifted(number, offset, 1), offset);
    }

    /** One that has a date. */
    public static Moment ofDated(Expression time) {
        Kind kind = time.domain().type().kind();
        Call.require(kind.isDateOrTimestamp() || kind == Kind.ZONED_TIMESTAMP);
        return of(time);
    }

    /** Scaled seconds as such, without a zone. */
    public static Moment ofLocal(Expression seconds) {
        return new Moment(seconds, Constant.of(0));
    }

    public int scale() {
        return local.domain().scale();
    }

    /** The longs in so many seconds. */
    long units(long seconds) {
        return Math.multiplyExact(seconds, PowersOfTen.of(scale()));
    }

    /** The number of whole periods of so many seconds. */
    Expression periods(long seconds) {
        return Retyped.of(Quotient.of(local, units(seconds), RoundingMode.FLOOR), BuiltInType.BIGINT, Codec.WHOLE);
    }

    public Expression days() {
        return periods(DAY);
    }

    /** As scaled seconds. */
    public Expression timeOfDay() {
        return Quotient.remainder(local, units(DAY), RoundingMode.FLOOR);
    }

    /** As scaled seconds at UTC. */
    Expression instant() {
        return shifted(local, offset, -1);
    }

    Moment with(Expression otherLocal) {
        return new Moment(otherLocal, offset);
    }

    /** With at least so many digits after the point. */
    Moment atLeastAt(int scale) {
        return with(Numbers.rescale(local, Math.max(scale, scale())));
    }

    /** Adds scaled seconds. */
    Moment plus(Expression seconds) {
        Moment fine = atLeastAt(seconds.domain().scale());
        return with(Arithmetic.add(fine.local, Numbers.rescale(seconds, fine.scale())));
    }

    /** A value of a type of date or time. A DATE drops the time of day. */
    public Expression as(ValueType type) {
        if (type.kind().isZoned()) {
            return MixedOffsets.join(type, instant(), offset);
        }
        return Retyped.of(type.kind() == Kind.DATE ? days() : local, type);
    }

    private static Expression shifted(Expression seconds, Expression offset, int sign) {
        long step = Codec.MixedOffset.SECONDS_PER_STEP
                * PowersOfTen.of(seconds.domain().scale());
        return Arithmetic.add(seconds, Linear.of(offset, sign * step, 0));
    }
}
