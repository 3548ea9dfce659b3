package dev.biengine.plugin.value;

import org.h2.util.DateTimeUtils;
import org.h2.value.Value;
import org.h2.value.ValueTimestamp;
import org.h2.value.ValueTimestampTimeZone;

/** Unsigned longs that sort as H2's values of one type do, but for ties. Zero where there is no such long. */
final class OrderPrefixes {
    private OrderPrefixes() {}

    static long of(Value value) {
        if (value instanceof ValueTimestampTimeZone time) {
            return ofMoment(time.getDateValue(), time.getTimeNanos(), time.getTimeZoneOffsetSeconds());
        } else if (value instanceof ValueTimestamp time) {
            return ofMoment(time.getDateValue(), time.getTimeNanos(), 0);
        }
        return 0;
    }

    /** Microseconds, as far as a long holds them. */
    private static long ofMoment(long date, long nanosOfDay, int offsetSeconds) {
        long mostSeconds = Long.MAX_VALUE / 1_000_000 - 1;
        long seconds = DateTimeUtils.getEpochSeconds(date, nanosOfDay, offsetSeconds);
        if (Math.abs(seconds) > mostSeconds) {
            return seconds < 0 ? 0 : -1;
        }
        return (seconds * 1_000_000 + nanosOfDay / 1000 % 1_000_000) ^ Long.MIN_VALUE;
    }
}
