package dev.biengine.accelerator.function;

import dev.biengine.accelerator.expression.Expression;
import org.jspecify.annotations.Nullable;

/** The definition of a function. The host's code says what it gives, and a kernel only gets there faster. */
@FunctionalInterface
public interface ScalarFunction {
    /** Any function that has no kernel. */
    ScalarFunction BY_HOST = call -> null;

    /**
     * A kernel that gives exactly the host's result. Its domain has the result's form and bounds.
     *
     * @return null if there is none for these operands
     * @throws ArithmeticException for the same reason
     */
    @Nullable
    Expression compile(Call call);

    /**
     * Whether results for a cached column are worth keeping. They must be strings of bytes that depend on nothing but the
     * operands, not even on the session.
     */
    default boolean isRemembered() {
        return false;
    }
}
