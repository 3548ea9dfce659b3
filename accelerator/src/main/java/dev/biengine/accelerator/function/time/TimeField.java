package dev.biengine.accelerator.function.time;

/** A field of a date, a time or an interval. */
public enum TimeField {
    NANOSECOND(1, 9),
    MICROSECOND(1, 6),
    MILLISECOND(1, 3),
    SECOND(1, 0),
    EPOCH(1, 0),
    MINUTE(Moment.MINUTE, 0),
    HOUR(Moment.HOUR, 0),
    DAY(Moment.DAY, 0),
    DAY_OF_YEAR(Moment.DAY, 0),
    DAY_OF_WEEK(Moment.DAY, 0),
    ISO_DAY_OF_WEEK(Moment.DAY, 0),
    DOW(Moment.DAY, 0),
    WEEK(7 * Moment.DAY, 0),
    ISO_WEEK(7 * Moment.DAY, 0),
    WEEK_YEAR(0),
    ISO_WEEK_YEAR(0),
    MONTH(1),
    QUARTER(3),
    YEAR(12),
    DECADE(120),
    CENTURY(1200),
    MILLENNIUM(12_000),
    TIMEZONE_HOUR(0),
    TIMEZONE_MINUTE(0),
    TIMEZONE_SECOND(0);

    /** Its length is {@code units / 10^scale} seconds; zero if it has no fixed one. */
    final long units;

    final int scale;

    /** Its length in the calendar, or zero. */
    final int months;

    TimeField(long units, int scale) {
        this.units = units;
        this.scale = scale;
        months = 0;
    }

    TimeField(int months) {
        units = 0;
        scale = 0;
        this.months = months;
    }

    boolean isWithinDay() {
        return units > 0 && units < Moment.DAY;
    }

    boolean isWeek() {
        return this == WEEK || this == ISO_WEEK;
    }

    /** Whether its periods are a year or an even part of one. */
    boolean dividesYear() {
        return months > 0 && months <= YEAR.months;
    }
}
