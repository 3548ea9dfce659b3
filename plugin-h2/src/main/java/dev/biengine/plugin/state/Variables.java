package dev.biengine.plugin.state;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.h2.engine.SessionLocal;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The variables that one statement of a script can read. H2 asks for one only when it finds no column of that name, and
 * takes its value as a constant, so no value ever passes through the statement's text.
 */
public final class Variables {
    private static final ThreadLocal<@Nullable Variables> VISIBLE = new ThreadLocal<>();

    /**
     * A value and its type.
     *
     * @param declared whether the type was given, rather than taken from the first value
     */
    public record Variable(Value value, TypeInfo type, boolean declared) {
        /** A variable that took its type from {@code 1} or {@code 'a'} also holds larger numbers and longer texts. */
        public static Variable inferredFrom(Value value, TypeInfo type, SessionLocal session) {
            return type.getValueType() == Value.INTEGER
                    ? new Variable(value.convertTo(Value.BIGINT, session), TypeInfo.TYPE_BIGINT, false)
                    : new Variable(value, type, false);
        }

        public Variable with(Value next, String name, SessionLocal session) {
            if (declared) {
                return new Variable(next.convertForAssignTo(type, session, name), type, true);
            }
            int kind = type.getValueType();
            boolean keepsOwnType = kind == Value.NULL || kind == next.getValueType();
            return new Variable(keepsOwnType ? next : next.convertTo(kind, session), type, false);
        }
    }

    private final Map<String, Variable> byName = new HashMap<>();
    private final Map<String, Variable> used = new TreeMap<>();

    /** Null if the statement that this thread is running has none of this name. */
    public static @Nullable Variable visible(String upperCaseName) {
        Variables variables = VISIBLE.get();
        Variable variable = variables == null ? null : variables.byName.get(upperCaseName);
        if (variables != null && variable != null) {
            variables.used.put(upperCaseName, variable);
        }
        return variable;
    }

    /** Those that this thread's statement has read, by name. H2 has folded their values into what it compiled. */
    public static Map<String, Variable> used() {
        Variables variables = VISIBLE.get();
        return variables == null ? Map.of() : Collections.unmodifiableMap(variables.used);
    }

    /** Those that this thread's statement can read, in upper case. */
    static Set<String> names() {
        Variables variables = VISIBLE.get();
        return variables == null ? Set.of() : variables.byName.keySet();
    }

    /** The parser has checked that no other of this name is in scope. */
    public void declare(String name, Variable variable) {
        byName.put(name, variable);
    }

    public void assign(String name, Value value, SessionLocal session) {
        byName.put(name, Objects.requireNonNull(byName.get(name)).with(value, name, session));
    }

    public void forget(List<String> names) {
        names.forEach(byName::remove);
    }

    /** Hides all other variables meanwhile. */
    public <T> T whileVisible(Supplier<T> work) {
        Variables outer = VISIBLE.get();
        VISIBLE.set(this);
        used.clear();
        try {
            return work.get();
        } finally {
            VISIBLE.set(outer);
        }
    }
}
