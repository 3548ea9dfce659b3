package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Mapping;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.PowersOfTen;
import java.math.RoundingMode;
import java.time.LocalDate;

/**
 * The periods of a field, such as hours or months, numbered in order.
 *
 * @param daysIntoWeek how long before the first day of 1970 the week began, in the host's locale
 */
public record Periods(TimeField field, int daysIntoWeek) {
    private static final int DAYS_INTO_ISO_WEEK = 3;
    private static final int DAYS_PER_WEEK = 7;
    private static final int MONTHS_PER_YEAR = 12;

    /** DATE_TRUNC, which keeps a zoned time's offset. */
    public ScalarFunction truncation() {
        return call -> {
            boolean isPeriod = (field.units > 0
                            && field.compareTo(TimeField.DAY) <= 0
                            && field != TimeField.EPOCH
                            && field != TimeField.NANOSECOND)
                    || field.isWeek()
                    || field.dividesYear();
            Call.require(isPeriod && call.kind(0) == call.type().kind());
            Moment time = field.isWithinDay() ? Moment.of(call.operand(0)) : Moment.ofDated(call.operand(0));
            return time.with(start(time, call.rows())).as(call.type());
        };
    }

    /** DATEDIFF, which counts the boundaries between two local times. */
    public ScalarFunction difference() {
        return call -> {
            Call.require(field.units > 0 || field.dividesYear());
            Expression first = number(Moment.of(call.operand(0)), call.rows());
            return Retyped.of(Arithmetic.subtract(number(Moment.of(call.operand(1)), call.rows()), first), call.type());
        };
    }

    private Expression number(Moment time, double rows) {
        if (field.isWeek()) {
            return Quotient.of(Linear.of(time.days(), 1, weekShift()), DAYS_PER_WEEK, RoundingMode.FLOOR);
        }
        if (field.months > 0) {
            return Mapping.ascending(time.days(), this::numberOfDay, rows);
        }
        Moment fine = time.atLeastAt(field.scale);
        long units = field.units * PowersOfTen.of(fine.scale() - field.scale);
        return Retyped.of(Quotient.of(fine.local(), units, RoundingMode.FLOOR), BuiltInType.BIGINT, Codec.WHOLE);
    }

    private Expression start(Moment time, double rows) {
        if (field.months > 0) {

            return Linear.of(Mapping.ascending(time.days(), day -> firstDay(numberOfDay(day)), rows), Moment.DAY, 0);
        }
        Expression seconds = Linear.of(number(time, rows), field.units, field.isWeek() ? -weekShift() * Moment.DAY : 0);
        return Retyped.of(seconds, BuiltInType.BIGINT, new Codec.Scaled(field.scale));
    }

    private long weekShift() {
        return field == TimeField.ISO_WEEK ? DAYS_INTO_ISO_WEEK : daysIntoWeek;
    }

    private long numberOfDay(long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return Math.floorDiv((long) date.getYear() * MONTHS_PER_YEAR + date.getMonthValue() - 1, field.months);
    }

    private long firstDay(long number) {
        long month = number * field.months;
        return LocalDate.of((int) Math.floorDiv(month, MONTHS_PER_YEAR), Math.floorMod(month, MONTHS_PER_YEAR) + 1, 1)
                .toEpochDay();
    }
}
