package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Mapping;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import java.time.LocalDate;
import java.util.List;

/** DATEADD: a count, and the time to add so many of the field to. A zoned time keeps its offset. */
public record DateAdd(TimeField field) implements ScalarFunction {
    /** The host counts in a long of nanoseconds. */
    private static final double MAX_SECONDS_WITHIN_DAYS = 9e9;

    private static final long MAX_MONTHS = 1_000_000;
    private static final int MAX_DAYS_PER_MONTH = 31;

    @Override
    public Expression compile(Call call) {
        Kind result = call.kind(1) == Kind.DATE && field.isWithinDay() ? Kind.TIMESTAMP : call.kind(1);
        Call.require(call.type().kind() == result && (field.units > 0 || field.months > 0));
        Moment time = Moment.ofDated(call.operand(1));
        if (field.months > 0) {
            return plusMonths(time, Linear.of(call.integer(0), field.months, 0), call)
                    .as(call.type());
        }
        Expression count = field.scale > 0 ? call.operand(0) : call.integer(0);
        Call.require(call.kind(0).isExactNumber() && count.domain().codec().equals(Codec.WHOLE));
        Expression seconds =
                Retyped.of(Linear.of(count, field.units, 0), BuiltInType.BIGINT, new Codec.Scaled(field.scale));
        Call.require(!field.isWithinDay()
                || seconds.domain().magnitude() / (double) PowersOfTen.of(field.scale) < MAX_SECONDS_WITHIN_DAYS);
        return time.plus(seconds).as(call.type());
    }

    /** A day that the month lacks becomes its last. */
    static Moment plusMonths(Moment time, Expression months, Call call) {
        Domain counts = months.domain();
        Call.require(counts.magnitude() < MAX_MONTHS);
        long min = Math.min(0, counts.min()) * MAX_DAYS_PER_MONTH;
        long max = Math.max(0, counts.max()) * MAX_DAYS_PER_MONTH;
        Expression days = months instanceof Constant constant && !constant.isNull()
                ? Mapping.within(min, max, time.days(), day -> daysIn(day, counts.min()), call.rows())
                : call.site()
                        .forEachRow(
                                Domain.ofNumbers(min, max, true),
                                List.of(time.days(), months),
                                (row, day) -> daysIn(day, row.get(1)));
        return time.plus(Linear.of(days, Moment.DAY, 0));
    }

    private static long daysIn(long day, long months) {
        return LocalDate.ofEpochDay(day).plusMonths(months).toEpochDay() - day;
    }
}
