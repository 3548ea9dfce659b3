package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import org.h2.engine.Constants;

/**
 * Looks up H2's non-public members. Keep each handle in a static final field of a class listed in {@link Accessors}:
 * the JIT then inlines it, and a missing member is found at start-up.
 *
 * <p>Never name a class that {@link Patches} changes ({@code Parser}, {@code Store}, …): that would load it too early.
 */
final class Members {
    private Members() {}

    /** A class that is not public. */
    static Class<?> type(String name) {
        try {
            return Class.forName(name, false, Constants.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new LinkageError("H2 has no class " + name, e);
        }
    }

    /** An instance field. */
    static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return lookupIn(owner).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    static VarHandle staticField(Class<?> owner, String name, Class<?> type) {
        try {
            return lookupIn(owner).findStaticVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    /** Reads an instance field whose type differs between releases. The handle takes the receiver. */
    static MethodHandle getter(Class<?> owner, String name, Class<?> type) {
        return field(owner, name, type).toMethodHandle(VarHandle.AccessMode.GET);
    }

    /** An instance method. The handle takes the receiver first. */
    static MethodHandle method(Class<?> owner, String name, Class<?> returnType, Class<?>... parameterTypes) {
        try {
            return lookupIn(owner).findVirtual(owner, name, MethodType.methodType(returnType, parameterTypes));
        } catch (ReflectiveOperationException e) {
            throw missing(owner, name, e);
        }
    }

    static MethodHandle constructor(Class<?> owner, Class<?>... parameterTypes) {
        try {
            return lookupIn(owner).findConstructor(owner, MethodType.methodType(void.class, parameterTypes));
        } catch (ReflectiveOperationException e) {
            throw missing(owner, "<init>", e);
        }
    }

    /** What to throw when a handle has thrown: H2's own unchecked exceptions and errors pass through unchanged. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }

    static MethodHandles.Lookup lookupIn(Class<?> owner) throws IllegalAccessException {
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
    }

    private static LinkageError missing(Class<?> owner, String name, ReflectiveOperationException cause) {
        return new LinkageError("H2 has no accessible member " + owner.getName() + "." + name, cause);
    }
}
