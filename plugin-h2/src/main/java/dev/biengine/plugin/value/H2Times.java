package dev.biengine.plugin.value;

import dev.biengine.accelerator.value.IntervalUnits;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.plugin.internals.ValueAccess;
import org.h2.api.IntervalQualifier;
import org.h2.util.DateTimeUtils;
import org.h2.value.Value;
import org.h2.value.ValueInterval;
import org.h2.value.ValueTime;
import org.h2.value.ValueTimeTimeZone;
import org.h2.value.ValueTimestamp;
import org.h2.value.ValueTimestampTimeZone;

/** H2's times and intervals as scaled numbers. Those to a long throw {@link ArithmeticException} if none is exact. */
final class H2Times {
    private static final int NANOS_SCALE = 9;
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final int MAX_OFFSET = 18 * (int) HOUR;

    private H2Times() {}

    static long toScaled(Value value, int scale) {
        if (value instanceof ValueTimestamp time) {
            return units(time.getDateValue(), time.getTimeNanos(), 0, scale);
        } else if (value instanceof ValueTimestampTimeZone time) {
            return units(time.getDateValue(), time.getTimeNanos(), time.getTimeZoneOffsetSeconds(), scale);
        } else if (value instanceof ValueTimeTimeZone time) {
            return units(-time.getTimeZoneOffsetSeconds(), time.getNanos(), scale);
        } else if (value instanceof ValueInterval interval) {
            IntervalUnits fields = unitsOf(interval.getQualifier());
            long leading = Math.multiplyExact(interval.getLeading(), fields.leading() / fields.trailing());
            long units = interval.getQualifier().hasSeconds()
                    ? units(leading, interval.getRemaining(), scale)
                    : Math.multiplyExact(Math.addExact(leading, interval.getRemaining()), PowersOfTen.of(scale));
            return interval.isNegative() ? -units : units;
        }
        return units(0, ((ValueTime) value).getNanos(), scale);
    }

    /** For TIME and TIMESTAMP, with or without a zone. */
    static Value time(int valueType, long units, int scale, int offset) {
        long unitsPerSecond = PowersOfTen.of(scale);
        long seconds = Math.floorDiv(units, unitsPerSecond) + offset;
        long nanos = Math.floorMod(seconds, DAY) * DateTimeUtils.NANOS_PER_SECOND
                + Math.floorMod(units, unitsPerSecond) * PowersOfTen.of(NANOS_SCALE - scale);
        long day = Math.floorDiv(seconds, DAY);
        return switch (valueType) {
            case Value.TIME -> ValueTime.fromNanos(nanos);
            // At UTC it may lie outside the day, and then an equal time stands for it.
            case Value.TIME_TZ ->
                day == 0 || offset != 0
                        ? ValueTimeTimeZone.fromNanos(nanos, offset)
                        : time(valueType, units, scale, day < 0 ? MAX_OFFSET : -MAX_OFFSET);
            case Value.TIMESTAMP ->
                ValueTimestamp.fromDateValueAndNanos(DateTimeUtils.dateValueFromAbsoluteDay(day), nanos);
            default -> ValueAccess.zoned(DateTimeUtils.dateValueFromAbsoluteDay(day), nanos, offset);
        };
    }

    static Value interval(IntervalQualifier qualifier, long units, int scale) {
        IntervalUnits fields = unitsOf(qualifier);
        long whole = Math.abs(units / PowersOfTen.of(scale));
        long perLeading = fields.leading() / fields.trailing();
        long remaining = qualifier.hasSeconds()
                ? whole % perLeading * DateTimeUtils.NANOS_PER_SECOND
                        + Math.abs(units % PowersOfTen.of(scale)) * PowersOfTen.of(NANOS_SCALE - scale)
                : whole % perLeading;
        return ValueInterval.from(qualifier, units < 0, whole / perLeading, remaining);
    }

    static IntervalUnits unitsOf(IntervalQualifier qualifier) {
        if (qualifier.isYearMonth()) {
            return new IntervalUnits(qualifier.hasYears() ? 12 : 1, qualifier.hasMonths() ? 1 : 12);
        }
        long leading = qualifier.hasDays() ? DAY : qualifier.hasHours() ? HOUR : qualifier.hasMinutes() ? MINUTE : 1;
        return new IntervalUnits(
                leading,
                qualifier.hasSeconds() ? 1 : qualifier.hasMinutes() ? MINUTE : qualifier.hasHours() ? HOUR : DAY);
    }

    private static long units(long date, long nanos, int offset, int scale) {
        return units(DateTimeUtils.absoluteDayFromDateValue(date) * DAY - offset, nanos, scale);
    }

    private static long units(long seconds, long nanos, int scale) {
        long nanosPerUnit = PowersOfTen.of(NANOS_SCALE - scale);
        long fraction = nanos / nanosPerUnit;
        if (fraction * nanosPerUnit != nanos) {
            throw new ArithmeticException("A finer fraction of a second");
        }
        return Math.addExact(Math.multiplyExact(seconds, PowersOfTen.of(scale)), fraction);
    }
}
