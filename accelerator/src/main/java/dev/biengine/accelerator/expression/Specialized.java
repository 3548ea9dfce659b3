package dev.biengine.accelerator.expression;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;

/**
 * Copies of a loop's class, one for each class of function that it calls. The JIT profiles each copy apart, and so
 * compiles the function into the loop, where one shared loop would make a virtual call for every row.
 *
 * @param <L> the loop's interface
 */
final class Specialized<L> extends ClassValue<L> {
    private final Class<L> type;
    private final Class<? extends L> loop;

    /** The loop is a class of this package that has no state. */
    Specialized(Class<L> type, Class<? extends L> loop) {
        this.type = type;
        this.loop = loop;
    }

    @Override
    protected L computeValue(Class<?> function) {
        try (InputStream code = loop.getResourceAsStream(loop.getSimpleName() + ".class")) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClass(requireNonNull(code).readAllBytes(), true)
                    .lookupClass();
            return type.cast(copy.getDeclaredConstructor().newInstance());
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot copy " + loop, e);
        }
    }
}
