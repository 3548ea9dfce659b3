package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.TruthTest;
import org.jspecify.annotations.Nullable;

/** The rows that reach a branch of an expression. It counts its uses, since what uses it cannot be shared. */
final class Guard {
    private final @Nullable Guard outer;
    private final Expression condition;
    private @Nullable Expression combined;
    private int uses;

    private Guard(@Nullable Guard outer, Expression condition) {
        this.outer = outer;
        this.condition = condition;
    }

    static Guard none() {
        return new Guard(null, Constant.of(true));
    }

    Guard when(Expression holds) {
        return new Guard(this, TruthTest.of(holds));
    }

    Guard unless(Expression holds) {
        return new Guard(this, Logic.not(TruthTest.of(holds)));
    }

    /** True for the rows that reach the branch. */
    Expression rows() {
        if (outer == null) {
            return condition;
        }
        uses++;
        Expression outerRows = outer.rows();
        if (combined == null) {
            combined = Logic.and(outerRows, condition);
        }
        return combined;
    }

    int uses() {
        return uses;
    }
}
