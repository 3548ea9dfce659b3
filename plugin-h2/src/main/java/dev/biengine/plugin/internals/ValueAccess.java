package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;
import org.h2.value.Value;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueVarchar;

/** Makes H2's values without its cache of recent ones, which costs more than it saves where few are alike. */
public final class ValueAccess {
    private static final MethodHandle VARCHAR = Members.constructor(ValueVarchar.class, String.class);
    private static final MethodHandle NUMERIC = Members.constructor(ValueNumeric.class, BigDecimal.class);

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
}
