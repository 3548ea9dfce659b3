package dev.biengine.shell.load.convert;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.InputFile;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueToObjectConverter;

/** H2's cast of one value, but refused where it would change the value. */
final class ExactCast {
    private ExactCast() {}

    /** Across kinds, H2 would make something up: today's date for a time, or bytes, a label or days for a number. */
    static boolean isOfKind(Object cell, int target) {
        if ((cell instanceof List) != (target == Value.ARRAY) || (cell instanceof Map) != (target == Value.ROW)) {
            return false;
        }
        if (DataType.isCharacterStringType(target)) {
            return !(cell instanceof byte[]);
        }
        if (cell instanceof Number) {
            return DataType.isNumericType(target) || target == Value.BOOLEAN || target == Value.JSON;
        }
        return (cell instanceof LocalTime || cell instanceof OffsetTime)
                == (target == Value.TIME || target == Value.TIME_TZ);
    }

    static Value of(Object cell, TypeInfo type, JdbcConnection connection) {
        Value value = ValueToObjectConverter.objectToValue(
                connection.getSession(), inUtc(cell, type.getValueType()), Value.UNKNOWN);
        Value stored = value.convertForAssignTo(type, connection, "");
        if (!stored.equals(value) && isChanged(value, stored, connection)) {
            throw new UserError(InputFile.excerpt(cell) + " would become " + stored.getString() + " as " + type);
        }
        return stored;
    }

    /** Where only one side has an offset the other is in UTC, so that the machine's time zone does not count. */
    private static Object inUtc(Object cell, int target) {
        if (cell instanceof OffsetDateTime time && (target == Value.TIMESTAMP || target == Value.DATE)) {
            return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        }
        if (target == Value.TIME && cell instanceof OffsetTime time) {
            return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime();
        }
        if (target == Value.TIME_TZ && cell instanceof LocalTime time) {
            return time.atOffset(ZoneOffset.UTC);
        }
        if (target == Value.TIMESTAMP_TZ && cell instanceof LocalDate date) {
            return date.atStartOfDay().atOffset(ZoneOffset.UTC);
        }
        return target == Value.TIMESTAMP_TZ && cell instanceof LocalDateTime time
                ? time.atOffset(ZoneOffset.UTC)
                : cell;
    }

    /** A floating-point column is expected to round, though not to infinity. */
    private static boolean isChanged(Value value, Value stored, JdbcConnection connection) {
        int target = stored.getValueType();
        if (target == Value.REAL || target == Value.DOUBLE) {
            return Double.isInfinite(stored.getDouble()) && !value.getString().endsWith("Infinity");
        }
        boolean mayRound = DataType.isNumericType(target)
                || DataType.isDateTimeType(target)
                || DataType.isIntervalType(target)
                || target == Value.BOOLEAN;
        return mayRound && stored.compareTo(value, connection, null) != 0;
    }
}
