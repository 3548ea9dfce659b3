package dev.biengine.accelerator.function.logic;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;

/** The functions whose operands are evaluated only in the rows that reach them. The compiler does that, and the host has no code for them. */
public enum Conditional implements ScalarFunction {
    /** Condition, value, condition, value, …, and the value for ELSE. The values have the result's type. */
    CASE,
    /** The operands have the result's type. */
    COALESCE;

    @Override
    public Expression compile(Call call) {
        throw new IllegalStateException("The operands of " + this + " need guards");
    }
}
