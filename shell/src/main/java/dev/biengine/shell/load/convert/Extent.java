package dev.biengine.shell.load.convert;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/** What the values that one spelling has read need of a type. */
final class Extent {
    private static final int USUAL_PRECISION = 38;
    private static final int DOUBLE_DIGITS = 17;
    private static final int DOUBLE_EXPONENT = 300;
    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

    private final Spelling spelling;
    private int type = Value.NULL;
    private int wholeDigits;
    private int scale;
    private boolean floating;
    private boolean exceedsDouble;

    Extent(Spelling spelling) {
        this.spelling = spelling;
    }

    Spelling spelling() {
        return spelling;
    }

    /** Returns false if no type holds this value and the earlier ones. */
    boolean add(Object value, String text) {
        if (value instanceof Number number) {
            addNumber(number, text);
            return true;
        }
        if (value instanceof OffsetDateTime time) {
            return widen(Value.TIMESTAMP_TZ, time.get(ChronoField.NANO_OF_SECOND));
        }
        if (value instanceof LocalDateTime time) {
            return widen(Value.TIMESTAMP, time.get(ChronoField.NANO_OF_SECOND));
        }
        if (value instanceof LocalTime time) {
            return widen(Value.TIME, time.get(ChronoField.NANO_OF_SECOND));
        }
        return widen(value instanceof LocalDate ? Value.DATE : Value.BOOLEAN, 0);
    }

    private void addNumber(Number number, String text) {
        type = type == Value.NULL ? Value.BIGINT : type;
        if (number instanceof Long whole) {
            exceedsDouble |= Math.abs(whole) > LARGEST_EXACT_DOUBLE;
            wholeDigits = Math.max(wholeDigits, text.length());
        } else if (number instanceof BigDecimal decimal) {
            boolean exponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
            int magnitude = decimal.precision() - decimal.scale();
            floating |= exponent;
            exceedsDouble |= decimal.precision() > DOUBLE_DIGITS || Math.abs(magnitude) > DOUBLE_EXPONENT;
            wholeDigits = Math.max(wholeDigits, magnitude);
            scale = Math.max(scale, decimal.scale());
            type = decimal.scale() > 0 || decimal.toBigInteger().bitLength() >= Long.SIZE ? Value.NUMERIC : type;
        } else {
            floating = true;
        }
    }

    /** A date is also a timestamp, but times with and without an offset do not mix. */
    private boolean widen(int next, int nanos) {
        if (type != Value.NULL && (type == Value.TIMESTAMP_TZ) != (next == Value.TIMESTAMP_TZ)) {
            return false;
        }
        type = type == Value.TIMESTAMP ? type : next;
        scale = Math.max(scale, nanos % 1000 == 0 ? 6 : 9);
        return true;
    }

    /** With room for the files that come later. */
    TypeInfo type() {
        if (floating) {
            return exceedsDouble ? TypeInfo.TYPE_DECFLOAT : TypeInfo.TYPE_DOUBLE;
        }
        return TypeInfo.getTypeInfo(
                type, type == Value.NUMERIC ? Math.max(USUAL_PRECISION, wholeDigits + scale) : -1, scale, null);
    }
}
