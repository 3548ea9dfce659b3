package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatFunction;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;

/** The {@link Estimate#error} of a function that the host, too, computes in doubles. Never NULL. */
final class FunctionError extends Expression {
    /** The JDK's functions are at most two and a half units of the last place off, here and in the host, and their approximations twice that. */
    private static final double OWN_ERROR = 16 * FloatErrors.ROUNDING;

    private final FloatFunction.Definition function;

    FunctionError(FloatFunction.Definition function, Expression result, Estimate x, Estimate y) {
        super(
                Domain.anyFloat(result.domain().type()).withNullable(false),
                result,
                x.value(),
                x.error(),
                y.value(),
                y.error());
        this.function = function;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        long[][] in = KeyNumber.read(operands(), frame);
        for (int i = 0, count = frame.count(); i < count; i++) {
            double result = FloatBits.decode(in[0][i]);
            double x = FloatBits.decode(in[1][i]);
            double y = FloatBits.decode(in[3][i]);
            double change = function.change(
                    x,
                    Estimate.distance(x, FloatBits.decode(in[2][i])),
                    y,
                    Estimate.distance(y, FloatBits.decode(in[4][i])),
                    result);
            out.values()[i] = FloatBits.encode(change + OWN_ERROR * Math.abs(result));
        }
        out.setNoNulls();
        return out;
    }
}
