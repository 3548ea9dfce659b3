package dev.biengine.accelerator.compile;

import static dev.biengine.accelerator.value.Codec.Scaled.SECONDS_PER_DAY;

import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.ShortestScale;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Kernels for dates and timestamps. They know nothing of calendars: a function such as EXTRACT is a function of the
 * day or the hour, which this computes, and those are few enough for a {@link FunctionTable}.
 */
final class Times {

    /** Well inside the years that the host can represent. */
    private static final double MAX_SECONDS = 1e16;

    private Times() {}

    static @Nullable Expression convert(ValueType type, Expression operand) {
        Kind from = operand.domain().type().kind();
        if (from == type.kind()) {
            return Retyped.of(operand, type);
        }
        if (from == Kind.DATE && type.kind() == Kind.TIMESTAMP) {
            return Retyped.of(asSeconds(operand), type);
        }
        if (from == Kind.TIMESTAMP && type.kind() == Kind.TIME) {
            return timeOfDay(type, operand);
        }
        return from == Kind.TIMESTAMP && type.kind() == Kind.DATE ? periods(type, operand, SECONDS_PER_DAY) : null;
    }

    /** A scaled DATE as the TIMESTAMP of its midnight; anything else unchanged. */
    static Expression asSeconds(Expression time) {
        return time.domain().type().kind() == Kind.DATE ? Linear.of(time, SECONDS_PER_DAY, 0) : time;
    }

    static @Nullable Expression periodNumber(ValueType type, List<Expression> operands) {
        Expression timestamp = operands.get(0);
        return timestamp.domain().isScaled() ? periods(type, timestamp, ((Constant) operands.get(1)).encoded()) : null;
    }

    static Expression periodStart(ValueType type, List<Expression> operands) {
        return Retyped.of(Linear.of(operands.get(0), ((Constant) operands.get(1)).encoded(), 0), type);
    }

    static @Nullable Expression addPeriods(ValueType type, List<Expression> operands) {
        Expression count = operands.get(0);
        Expression timestamp = operands.get(1);
        Domain domain = timestamp.domain();
        if (!domain.isScaled()
                || domain.type().kind() != type.kind()
                || !count.domain().type().kind().isExactNumber()
                || !count.domain().codec().equals(Codec.WHOLE)
                || count.domain().magnitude() > Integer.MAX_VALUE) {
            return null;
        }
        long unitsPerSecond = PowersOfTen.of(domain.scale());
        long period = Math.multiplyExact(((Constant) operands.get(2)).encoded(), unitsPerSecond);
        Expression sum = Arithmetic.add(timestamp, Linear.of(count, period, 0));
        double seconds = type.kind() == Kind.DATE
                ? sum.domain().magnitude() * SECONDS_PER_DAY
                : sum.domain().magnitude() / unitsPerSecond;
        return seconds < MAX_SECONDS ? Retyped.of(sum, type) : null;
    }

    static @Nullable Expression epoch(ValueType type, Expression timestamp) {
        return timestamp.domain().isScaled()
                ? MixedScales.join(type, Retyped.of(timestamp, type), ShortestScale.of(timestamp))
                : null;
    }

    private static Expression timeOfDay(ValueType type, Expression timestamp) {
        Domain domain = timestamp.domain();
        long day = SECONDS_PER_DAY * PowersOfTen.of(domain.scale());
        Expression midnight = Linear.of(periods(type, timestamp, SECONDS_PER_DAY), day, 0);
        return Retyped.of(
                Arithmetic.subtract(timestamp, midnight),
                new Domain(type, domain.codec(), 0, day - 1, domain.nullable()));
    }

    private static Expression periods(ValueType type, Expression timestamp, long seconds) {
        long units =
                Math.multiplyExact(seconds, PowersOfTen.of(timestamp.domain().scale()));
        return Retyped.of(Quotient.of(timestamp, units, RoundingMode.FLOOR), type, Codec.WHOLE);
    }
}
