package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.h2.mvstore.db.ValueDataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueTimestampTimeZone;
import org.h2.value.ValueUuid;
import org.h2.value.ValueVarchar;

/** Makes H2's values. They bypass its cache of recent ones, which costs more than it saves where few are alike. */
public final class ValueAccess {
    private static final MethodHandle VARCHAR = Members.constructor(ValueVarchar.class, String.class);
    private static final MethodHandle NUMERIC = Members.constructor(ValueNumeric.class, BigDecimal.class);

    private static final MethodHandle UUID = Members.constructor(ValueUuid.class, long.class, long.class);
    private static final MethodHandle ZONED =
            Members.constructor(ValueTimestampTimeZone.class, long.class, long.class, int.class);
    private static final MethodHandle READ =
            Members.method(ValueDataType.class, "readValue", Value.class, ByteBuffer.class, TypeInfo.class);

    private ValueAccess() {}

    public static Value varchar(String text) {
        try {
            return text.isEmpty() ? ValueVarchar.EMPTY : (ValueVarchar) VARCHAR.invokeExact(text);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static Value numeric(BigDecimal number) {
        try {
            return (ValueNumeric) NUMERIC.invokeExact(number);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static Value uuid(long high, long low) {
        try {
            return (ValueUuid) UUID.invokeExact(high, low);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static Value zoned(long date, long nanos, int offsetSeconds) {
        try {
            return (ValueTimestampTimeZone) ZONED.invokeExact(date, nanos, offsetSeconds);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** The public method takes no type, and so reads an ENUM as a number. */
    public static Value read(ValueDataType format, ByteBuffer bytes, TypeInfo type) {
        try {
            return (Value) READ.invokeExact(format, bytes, type);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }
}
