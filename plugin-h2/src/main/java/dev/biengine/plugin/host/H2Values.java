package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostFunction;
import java.util.function.Function;
import org.h2.engine.SessionLocal;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** Passes values between H2's code and the accelerator. */
public final class H2Values {
    private H2Values() {}

    public static Value toH2(@Nullable Object value) {
        return value == null ? ValueNull.INSTANCE : (Value) value;
    }

    public static Value[] toH2(@Nullable Object[] values) {
        Value[] converted = new Value[values.length];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = toH2(values[i]);
        }
        return converted;
    }

    /** Kernels rely on declared types, from which a few of H2's functions stray. */
    public static @Nullable Object fromH2(Value value, TypeInfo declared) {
        if (value instanceof ValueNull) {
            return null;
        }
        if (value.getValueType() != declared.getValueType() && declared.getValueType() != Value.UNKNOWN) {
            throw DeclinedException.unsupported("An expression declared as "
                    + Value.getTypeName(declared.getValueType()) + " that gives "
                    + Value.getTypeName(value.getValueType()));
        }
        return value;
    }

    /** H2's implicit conversion. */
    public static HostFunction conversionTo(TypeInfo type, SessionLocal session) {
        return function(type, value -> value[0].convertTo(type, session));
    }

    /** A function that is written in H2's values, and holds no state. */
    public static HostFunction function(TypeInfo type, Function<Value[], Value> function) {
        return arguments -> {
            try {
                return fromH2(function.apply(toH2(arguments)), type);
            } catch (RuntimeException e) {
                throw H2Errors.failure(e);
            }
        };
    }
}
