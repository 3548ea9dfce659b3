package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.value.ValueType;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A function that gives up once its results are too long in all. A {@link FunctionTable} also tries numbers that no row
 * holds, and for REPEAT or LPAD a number is a length.
 */
record LimitedTexts(HostFunction function, ValueType type, AtomicLong charactersLeft) implements HostFunction {
    private static final long FREE_CHARACTERS = 1 << 20;
    private static final long CHARACTERS_PER_ENTRY = 128;

    static HostFunction of(HostFunction function, ValueType type, int entries) {
        return new LimitedTexts(function, type, new AtomicLong(FREE_CHARACTERS + CHARACTERS_PER_ENTRY * entries));
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] arguments) {
        Object result = function.apply(arguments);
        if (result != null && charactersLeft.addAndGet(-type.toText(result).length()) < 0) {
            throw DeclinedException.tooLarge("A function's texts are too long to compute ahead");
        }
        return result;
    }

    @Override
    public String name() {
        return function.name();
    }

    @Override
    public HostFunction forThread() {
        return new LimitedTexts(function.forThread(), type, charactersLeft);
    }
}
