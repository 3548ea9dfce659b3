package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatFunction;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.TruthTest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows that estimates do not settle, and copies of expressions that call the host only for those. */
public final class OpenRows {
    private final Expression open;
    private final Map<Expression, Expression> copies = new HashMap<>();

    /** The rows for which this condition is true. */
    public OpenRows(Expression open) {
        this.open = TruthTest.of(open);
    }

    /** The call's result in the open rows, and the other value elsewhere. A batch without open rows skips the call. */
    Expression orElse(HostCall call, Expression settled) {
        return Choice.of(open, narrow(call), settled);
    }

    /** An expression that has an estimate, with its values in the open rows and any in the others. */
    public Expression exact(Expression number) {
        Expression copy = copies.get(number);
        if (copy == null) {
            copy = number.domain().isBoxed() || Estimates.restsOnHost(number)
                    ? Retyped.of(copyOf(number.source()), number.domain())
                    : number;
            copies.put(number, copy);
        }
        return copy;
    }

    private Expression copyOf(Expression number) {
        if (number instanceof HostCall call) {
            return narrow(call);
        }
        List<Expression> operands = number.operands();
        if (number instanceof FloatFunction function) {
            return function.appliedTo(exact(operands.get(0)), exact(operands.get(1)), true);
        }
        if (number instanceof FloatArithmetic arithmetic) {
            return new FloatArithmetic(
                    arithmetic.operator(), number.domain().type(), exact(operands.get(0)), exact(operands.get(1)));
        }
        return number instanceof Choice
                ? Choice.of(operands.get(0), exact(operands.get(1)), exact(operands.get(2)))
                : number;
    }

    private Expression narrow(HostCall call) {
        return new HostCall(
                call.domain().type(),
                call.definition(),
                call.function(),
                call.arguments().stream().map(this::exact).toList(),
                Logic.and(call.wanted(), open));
    }
}
