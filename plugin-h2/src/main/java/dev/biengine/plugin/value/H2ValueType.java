package dev.biengine.plugin.value;

import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.internals.ValueAccess;
import java.math.BigDecimal;
import org.h2.engine.Database;
import org.h2.util.DateTimeUtils;
import org.h2.value.CompareMode;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueChar;
import org.h2.value.ValueDate;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueDouble;
import org.h2.value.ValueInteger;
import org.h2.value.ValueReal;
import org.h2.value.ValueSmallint;
import org.h2.value.ValueTime;
import org.h2.value.ValueTimestamp;
import org.h2.value.ValueTinyint;
import org.h2.value.ValueVarcharIgnoreCase;

/** An H2 type in one database. Host values are H2's own {@link Value}s. */
public record H2ValueType(TypeInfo info, Database database) implements ValueType {
    private static final int NANOS_SCALE = 9;

    /** Whether values of this type may be kept: large objects belong to a transaction, Java objects to user code. */
    public static boolean isCacheable(TypeInfo type) {
        return switch (type.getValueType()) {
            case Value.CLOB, Value.BLOB, Value.JAVA_OBJECT, Value.ROW, Value.UNKNOWN -> false;
            case Value.ARRAY ->
                type.getExtTypeInfo() instanceof TypeInfo element
                        && element.getValueType() != Value.VARCHAR_IGNORECASE
                        && isCacheable(element);
            default -> true;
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
            default -> Kind.OTHER;
        };
    }

    @Override
    public int scale() {
        return switch (info.getValueType()) {
            case Value.NUMERIC, Value.TIME, Value.TIMESTAMP -> info.getScale();
            default -> 0;
        };
    }

    @Override
    public long precision() {
        return info.getPrecision();
    }

    @Override
    public int compare(Object left, Object right) {
        return ((Value) left).compareTo((Value) right, database, database.getCompareMode());
    }

    @Override
    public boolean hasOneFormPerValue() {
        return switch (info.getValueType()) {
            case Value.VARCHAR -> isPlainText();
            case Value.DECFLOAT, Value.NULL -> true;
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
        return kind() == Kind.OTHER ? ((Value) value).getMemory() : ValueType.super.contentBytes(value);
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
            case Value.TIME -> ValueTime.fromNanos(units * nanosPerUnit(scale));
            case Value.TIMESTAMP ->
                ValueTimestamp.fromDateValueAndNanos(
                        DateTimeUtils.dateValueFromAbsoluteDay(Math.floorDiv(units, unitsPerDay(scale))),
                        Math.floorMod(units, unitsPerDay(scale)) * nanosPerUnit(scale));
            default -> throw new IllegalStateException(info + " is never scaled");
        };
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
            case Value.TIME -> unitsOfNanos(((ValueTime) value).getNanos(), scale);
            case Value.TIMESTAMP -> {
                ValueTimestamp timestamp = (ValueTimestamp) value;
                long day = DateTimeUtils.absoluteDayFromDateValue(timestamp.getDateValue());
                yield Math.addExact(
                        Math.multiplyExact(day, unitsPerDay(scale)), unitsOfNanos(timestamp.getTimeNanos(), scale));
            }
            default -> throw new IllegalStateException(info + " is never scaled");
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
        return switch (info.getValueType()) {
            case Value.CHAR -> ValueChar.get(value);
            case Value.VARCHAR_IGNORECASE -> ValueVarcharIgnoreCase.get(value);
            default -> ValueAccess.varchar(value);
        };
    }

    @Override
    public String toText(Object value) {
        return ((Value) value).getString();
    }

    @Override
    public byte[] toBytes(Object value) {
        return ValueBytes.of((Value) value);
    }

    @Override
    public Object fromBytes(byte[] bytes) {
        return ValueBytes.toValue(bytes, info, database);
    }

    @Override
    public long orderPrefix(Object value) {
        return OrderPrefixes.of((Value) value);
    }

    @Override
    public String toString() {
        return info.toString();
    }

    private static long nanosPerUnit(int scale) {
        return PowersOfTen.of(NANOS_SCALE - scale);
    }

    private static long unitsPerDay(int scale) {
        return DateTimeUtils.SECONDS_PER_DAY * PowersOfTen.of(scale);
    }

    private static long unitsOfNanos(long nanos, int scale) {
        long units = nanos / nanosPerUnit(scale);
        if (units * nanosPerUnit(scale) != nanos) {
            throw new ArithmeticException("A finer fraction of a second");
        }
        return units;
    }
}
