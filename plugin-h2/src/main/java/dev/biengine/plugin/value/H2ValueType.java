package dev.biengine.plugin.value;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.IntervalUnits;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.internals.ValueAccess;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Stream;
import org.h2.api.IntervalQualifier;
import org.h2.engine.Database;
import org.h2.message.DbException;
import org.h2.util.DateTimeUtils;
import org.h2.value.CompareMode;
import org.h2.value.DataType;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueChar;
import org.h2.value.ValueDate;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueDouble;
import org.h2.value.ValueInteger;
import org.h2.value.ValueLob;
import org.h2.value.ValueReal;
import org.h2.value.ValueSmallint;
import org.h2.value.ValueTimeTimeZone;
import org.h2.value.ValueTimestampTimeZone;
import org.h2.value.ValueTinyint;
import org.h2.value.ValueVarcharIgnoreCase;

/** An H2 type in one database. Host values are H2's own {@link Value}s. */
public record H2ValueType(TypeInfo info, Database database) implements ValueType {
    /** The longest LOB that a function may read, in characters or bytes. */
    private static final int MAX_LOB_LENGTH = 1 << 20;

    /** Whether values of this type may be kept: Java objects belong to user code. Of a LOB, only its place is. */
    public static boolean isCacheable(TypeInfo type) {
        return switch (type.getValueType()) {
            case Value.JAVA_OBJECT, Value.UNKNOWN -> false;
            case Value.ARRAY, Value.ROW ->
                type.getExtTypeInfo() != null
                        && memberTypes(type)
                                .allMatch(member -> member.getValueType() != Value.VARCHAR_IGNORECASE
                                        && !DataType.isLargeObject(member.getValueType())
                                        && isCacheable(member));
            default -> true;
        };
    }

    /** Throws {@link DeclinedException} at a LOB that several threads should not read whole. */
    public static Value readable(Value value) {
        if (value instanceof ValueLob
                && (value.getValueType() == Value.CLOB ? value.charLength() : value.octetLength()) > MAX_LOB_LENGTH) {
            throw DeclinedException.unsupported("A function of a LOB that is longer than " + MAX_LOB_LENGTH);
        }
        return value;
    }

    /** That of an array's elements, or those of a row's fields. */
    static Stream<TypeInfo> memberTypes(TypeInfo list) {
        return list.getExtTypeInfo() instanceof ExtTypeInfoRow row
                ? row.getFields().stream().map(Map.Entry::getValue)
                : Stream.of((TypeInfo) list.getExtTypeInfo());
    }

    static Value text(int valueType, String text) {
        return switch (valueType) {
            case Value.CHAR -> ValueChar.get(text);
            case Value.VARCHAR_IGNORECASE -> ValueVarcharIgnoreCase.get(text);
            default -> ValueAccess.varchar(text);
        };
    }

    @Override
    public Kind kind() {
        return switch (info.getValueType()) {
            case Value.BOOLEAN -> Kind.BOOLEAN;
            case Value.TINYINT, Value.SMALLINT, Value.INTEGER, Value.BIGINT -> Kind.INTEGER;
            case Value.NUMERIC -> Kind.DECIMAL;
            case Value.DECFLOAT -> Kind.DECFLOAT;
            case Value.REAL -> Kind.REAL;
            case Value.DOUBLE -> Kind.DOUBLE;
            case Value.DATE -> Kind.DATE;
            case Value.TIME -> Kind.TIME;
            case Value.TIMESTAMP -> Kind.TIMESTAMP;
            case Value.CHAR, Value.VARCHAR, Value.VARCHAR_IGNORECASE -> Kind.TEXT;
            case Value.TIME_TZ -> Kind.ZONED_TIME;
            case Value.TIMESTAMP_TZ -> Kind.ZONED_TIMESTAMP;
            case Value.BINARY, Value.VARBINARY -> Kind.BINARY;
            case Value.UUID -> Kind.UUID;
            case Value.JSON -> Kind.JSON;
            case Value.ARRAY, Value.ROW -> isCacheable(info) ? Kind.LIST : Kind.OTHER;
            default ->
                !DataType.isIntervalType(info.getValueType())
                        ? Kind.OTHER
                        : qualifier().isYearMonth() ? Kind.MONTHS : Kind.DURATION;
        };
    }

    @Override
    public int scale() {
        return switch (info.getValueType()) {
            case Value.NUMERIC, Value.TIME, Value.TIMESTAMP, Value.TIME_TZ, Value.TIMESTAMP_TZ -> info.getScale();
            default -> kind() == Kind.DURATION ? info.getScale() : 0;
        };
    }

    @Override
    public long precision() {
        return info.getPrecision();
    }

    @Override
    public int compare(Object left, Object right) {
        try {
            return ((Value) left).compareTo((Value) right, database, database.getCompareMode());
        } catch (DbException e) {
            throw DeclinedException.dataError("values that cannot be compared, such as a LOB that is gone");
        }
    }

    @Override
    public boolean hasOneFormPerValue() {
        return switch (info.getValueType()) {
            case Value.VARCHAR -> isPlainText();
            case Value.DECFLOAT, Value.NULL, Value.JSON -> true;
            default -> DataType.hasTotalOrdering(info.getValueType());
        };
    }

    @Override
    public boolean isPlainText() {
        return info.getValueType() == Value.VARCHAR
                && CompareMode.OFF.equals(database.getCompareMode().getName());
    }

    @Override
    public long contentBytes(Object value) {
        return switch (kind()) {
            case BINARY, JSON, LIST, OTHER -> ((Value) value).getMemory();
            default -> ValueType.super.contentBytes(value);
        };
    }

    @Override
    public Object fromScaled(long units, int scale) {
        return switch (info.getValueType()) {
            case Value.BOOLEAN -> ValueBoolean.get(units != 0);
            case Value.TINYINT -> ValueTinyint.get((byte) units);
            case Value.SMALLINT -> ValueSmallint.get((short) units);
            case Value.INTEGER -> ValueInteger.get((int) units);
            case Value.BIGINT -> ValueBigint.get(units);
            case Value.NUMERIC, Value.DECFLOAT -> fromDecimal(BigDecimal.valueOf(units, scale));
            case Value.DOUBLE -> ValueDouble.get(units / (double) PowersOfTen.of(scale));
            case Value.DATE -> ValueDate.fromDateValue(DateTimeUtils.dateValueFromAbsoluteDay(units));
            case Value.TIME, Value.TIME_TZ, Value.TIMESTAMP, Value.TIMESTAMP_TZ -> atOffset(units, scale, 0);
            default -> H2Times.interval(qualifier(), units, scale);
        };
    }

    @Override
    public Object atOffset(long units, int scale, int offsetSeconds) {
        return H2Times.time(info.getValueType(), units, scale, offsetSeconds);
    }

    @Override
    public int offsetOf(Object value) {
        if (value instanceof ValueTimestampTimeZone time) {
            return time.getTimeZoneOffsetSeconds();
        }
        return value instanceof ValueTimeTimeZone time ? time.getTimeZoneOffsetSeconds() : 0;
    }

    @Override
    public IntervalUnits units() {
        return H2Times.unitsOf(qualifier());
    }

    @Override
    public long toScaled(Object value, int scale) {
        Value h2Value = (Value) value;
        return switch (info.getValueType()) {
            case Value.BOOLEAN -> h2Value.getBoolean() ? 1 : 0;
            case Value.TINYINT, Value.SMALLINT, Value.INTEGER, Value.BIGINT -> h2Value.getLong();
            case Value.NUMERIC -> {
                BigDecimal number = h2Value.getBigDecimal();
                if (number.scale() != scale) {
                    throw new ArithmeticException("Another scale");
                }
                yield number.scaleByPowerOfTen(scale).longValueExact();
            }
            case Value.DECFLOAT -> toDecimal(value).scaleByPowerOfTen(scale).longValueExact();
            case Value.DATE -> DateTimeUtils.absoluteDayFromDateValue(((ValueDate) value).getDateValue());
            default -> H2Times.toScaled(h2Value, scale);
        };
    }

    @Override
    public Object fromDouble(double value) {
        return switch (info.getValueType()) {
            case Value.REAL -> ValueReal.get((float) value);
            case Value.DECFLOAT -> ValueDouble.get(value).convertTo(TypeInfo.TYPE_DECFLOAT);
            default -> ValueDouble.get(value);
        };
    }

    @Override
    public double toDouble(Object value) {
        return ((Value) value).getDouble();
    }

    @Override
    public Object fromDecimal(BigDecimal value) {
        return info.getValueType() == Value.DECFLOAT ? ValueDecfloat.get(value) : ValueAccess.numeric(value);
    }

    @Override
    public BigDecimal toDecimal(Object value) {
        boolean finite = value instanceof ValueDecfloat decfloat
                ? decfloat.isFinite()
                : !kind().isFloatingPoint() || Double.isFinite(toDouble(value));
        if (!finite) {
            throw new ArithmeticException("Not a finite number");
        }
        return ((Value) value).getBigDecimal();
    }

    @Override
    public Object fromText(String value) {
        return text(info.getValueType(), value);
    }

    @Override
    public String toText(Object value) {
        try {
            return readable((Value) value).getString();
        } catch (DbException e) {
            throw DeclinedException.dataError("a value without a text, such as a LOB that is gone");
        }
    }

    @Override
    public Layout layout() {
        return H2Layouts.of(this);
    }

    @Override
    public long orderPrefix(Object value) {
        return OrderPrefixes.of((Value) value);
    }

    @Override
    public String toString() {
        return info.toString();
    }

    private IntervalQualifier qualifier() {
        return IntervalQualifier.valueOf(info.getValueType() - Value.INTERVAL_YEAR);
    }
}
