package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Mapping;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.ShortestScale;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.number.Numbers;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.IsoFields;

/** EXTRACT, and the functions that stand for it. */
public record Extract(TimeField field) implements ScalarFunction {
    private static final int QUARTERS_PER_HOUR = 4;

    @Override
    public Expression compile(Call call) {
        if (field == TimeField.EPOCH) {
            Expression seconds = call.kind(0) == Kind.DURATION
                    ? Intervals.length(call.operand(0))
                    : call.kind(0).isZoned()
                            ? Tags.numberOf(call.operand(0))
                            : Moment.of(call.operand(0)).local();
            Call.require(seconds.domain().isScaled());
            return MixedScales.join(call.type(), Retyped.of(seconds, call.type()), ShortestScale.of(seconds));
        }
        Expression number = call.kind(0).isInterval() ? ofInterval(call) : ofTime(call, Moment.of(call.operand(0)));
        return Retyped.of(number, call.type(), Codec.WHOLE);
    }

    private Expression ofTime(Call call, Moment time) {
        if (field.isWithinDay()) {
            return withinNext(time.atLeastAt(field.scale).local(), RoundingMode.FLOOR);
        }
        Expression days = time.days();
        return switch (field) {
            case YEAR ->
                Mapping.ascending(days, day -> LocalDate.ofEpochDay(day).getYear(), call.rows());
            case QUARTER ->
                Mapping.within(
                        1, 4, days, day -> LocalDate.ofEpochDay(day).get(IsoFields.QUARTER_OF_YEAR), call.rows());
            case MONTH ->
                Mapping.within(1, 12, days, day -> LocalDate.ofEpochDay(day).getMonthValue(), call.rows());
            case DAY ->
                Mapping.within(1, 31, days, day -> LocalDate.ofEpochDay(day).getDayOfMonth(), call.rows());
            case DAY_OF_YEAR ->
                Mapping.within(1, 366, days, day -> LocalDate.ofEpochDay(day).getDayOfYear(), call.rows());
            case ISO_DAY_OF_WEEK ->
                Mapping.within(
                        1,
                        7,
                        days,
                        day -> LocalDate.ofEpochDay(day).getDayOfWeek().getValue(),
                        call.rows());
            case TIMEZONE_HOUR, TIMEZONE_MINUTE, TIMEZONE_SECOND -> ofOffset(call, time.offset());
            default -> CalendarFunction.OF_THE_DAY.compile(call);
        };
    }

    private Expression ofOffset(Call call, Expression quarters) {
        Call.require(call.kind(0).isZoned());
        Expression number = field == TimeField.TIMEZONE_HOUR
                ? Quotient.of(quarters, QUARTERS_PER_HOUR, RoundingMode.DOWN)
                : Linear.of(
                        Quotient.remainder(quarters, QUARTERS_PER_HOUR, RoundingMode.DOWN),
                        field == TimeField.TIMEZONE_MINUTE ? 15 : 0,
                        0);
        return Choice.orNull(NullTest.isNotNull(call.operand(0)), number);
    }

    /** An interval has the fields from its type's first to its last, of which the first takes all that is larger. */
    private Expression ofInterval(Call call) {
        Expression length = Intervals.length(call.operand(0));
        long leading = call.operand(0).domain().type().units().leading();
        Expression number;
        if (call.kind(0) == Kind.MONTHS) {
            Call.require(field.months == leading || field == TimeField.MONTH);
            number = field.months == leading
                    ? Quotient.of(length, leading, RoundingMode.DOWN)
                    : Quotient.remainder(length, leading, RoundingMode.DOWN);
        } else {
            Call.require((field.isWithinDay() || field == TimeField.DAY) && field.units <= leading);
            Expression fine = Numbers.rescale(
                    length, Math.max(field.scale, length.domain().scale()));
            number = field.scale == 0 && field.units == leading
                    ? Quotient.of(fine, lengthAt(fine), RoundingMode.DOWN)
                    : withinNext(fine, RoundingMode.DOWN);
        }
        Call.require(number.domain().magnitude() < Integer.MAX_VALUE);
        return number;
    }

    /** The field within the day, hour, minute or second, of seconds that are at least as fine as it. */
    private Expression withinNext(Expression seconds, RoundingMode mode) {
        long perNext = field == TimeField.HOUR ? 24 : field.scale > 0 ? PowersOfTen.of(field.scale) : 60;
        return Quotient.remainder(Quotient.of(seconds, lengthAt(seconds), mode), perNext, mode);
    }

    private long lengthAt(Expression seconds) {
        return field.units * PowersOfTen.of(seconds.domain().scale() - field.scale);
    }
}
