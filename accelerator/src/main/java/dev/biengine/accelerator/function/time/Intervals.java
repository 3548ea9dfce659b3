package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.number.Numbers;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.IntervalUnits;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Arithmetic that takes or gives an interval. */
public enum Intervals implements ScalarFunction {
    INTERVAL_PLUS_INTERVAL,
    INTERVAL_MINUS_INTERVAL,
    INTERVAL_MULTIPLY_NUMERIC,
    DATETIME_PLUS_INTERVAL,
    DATETIME_MINUS_INTERVAL,
    /** Without a type of the user's choice. */
    DATETIME_MINUS_DATETIME;

    /** An interval's first field has at most 18 digits. */
    private static final double MAX_UNITS = 1e17;

    @Override
    public Expression compile(Call call) {
        Expression left = call.operand(0);
        Expression right = call.operand(1);
        return switch (this) {
            case INTERVAL_PLUS_INTERVAL, INTERVAL_MINUS_INTERVAL -> {
                Call.require(call.kind(0) == call.type().kind()
                        && call.kind(1) == call.type().kind());
                yield of(call.type(), sum(length(left), length(right), this == INTERVAL_PLUS_INTERVAL ? 1 : -1));
            }
            case INTERVAL_MULTIPLY_NUMERIC -> of(call.type(), Arithmetic.multiply(length(left), call.integer(1)));
            case DATETIME_PLUS_INTERVAL -> shifted(call, length(right));
            case DATETIME_MINUS_INTERVAL -> shifted(call, Linear.of(length(right), -1, 0));
            case DATETIME_MINUS_DATETIME -> between(call);
        };
    }

    /** In months, or in scaled seconds. */
    public static Expression length(Expression interval) {
        Domain domain = interval.domain();
        Call.require(domain.type().kind().isInterval() && domain.isScaled());
        return Linear.of(interval, domain.type().units().trailing(), 0);
    }

    /** The interval of such a length, less what is finer than its type's last field. */
    public static Expression of(ValueType type, Expression length) {
        long unit = type.units().trailing();
        int scale = length.domain().scale();
        Call.require(length.domain().magnitude() / (double) PowersOfTen.of(scale) < MAX_UNITS);
        return unit == 1
                ? Retyped.of(length, type)
                : Retyped.of(
                        Quotient.of(length, Math.multiplyExact(unit, PowersOfTen.of(scale)), RoundingMode.DOWN),
                        type,
                        Codec.WHOLE);
    }

    private static Expression shifted(Call call, Expression length) {
        Call.require(call.kind(0) == call.type().kind());
        Moment time = Moment.ofDated(call.operand(0));
        if (call.kind(1) == Kind.MONTHS) {
            return DateAdd.plusMonths(time, length, call).as(call.type());
        }
        Expression seconds = call.kind(0) == Kind.DATE
                ? Arithmetic.subtract(
                        length,
                        Quotient.remainder(
                                length,
                                Moment.DAY * PowersOfTen.of(length.domain().scale()),
                                RoundingMode.DOWN))
                : length;
        return time.plus(seconds).as(call.type());
    }

    private static Expression between(Call call) {
        boolean dated = call.kind(0) != Kind.TIME;
        Call.require(call.type().kind() == Kind.DURATION && (dated || call.kind(1) == Kind.TIME));
        // A parameter may be bound to another kind of time than the result's type was chosen for.
        boolean ofDates = call.kind(0) == Kind.DATE && call.kind(1) == Kind.DATE;
        Call.require(call.type()
                .units()
                .equals(new IntervalUnits(dated ? Moment.DAY : Moment.HOUR, ofDates ? Moment.DAY : 1)));
        boolean zoned = call.kind(0).isZoned() || call.kind(1).isZoned();
        List<Expression> seconds = new ArrayList<>();
        for (Expression operand : call.operands()) {
            Moment time = dated ? Moment.ofDated(operand) : Moment.of(operand);
            if (operand.domain().type().kind().isZoned()) {
                seconds.add(Tags.numberOf(operand));
            } else {
                seconds.add(
                        zoned ? Zones.placed(time, call.site().host().zone()).instant() : time.local());
            }
        }
        return of(call.type(), sum(seconds.get(0), seconds.get(1), -1));
    }

    private static Expression sum(Expression left, Expression right, int signOfRight) {
        int scale = Math.max(left.domain().scale(), right.domain().scale());
        Expression a = Numbers.rescale(left, scale);
        Expression b = Numbers.rescale(right, scale);
        return signOfRight > 0 ? Arithmetic.add(a, b) : Arithmetic.subtract(a, b);
    }
}
