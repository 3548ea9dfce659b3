package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;

/** The {@link Estimate#error} of arithmetic on two estimates. It is never NULL, and is arbitrary where they are. */
final class ArithmeticError extends Expression {
    /** The most that the host's own rounding of a quotient changes it by: a part of it, and an amount. */
    record HostRounding(double relative, double absolute) {
        static HostRounding of(ValueType quotient) {
            if (quotient.kind() == Kind.DOUBLE) {
                return new HostRounding(0, 0);
            }
            return quotient.kind() == Kind.DECFLOAT
                    ? new HostRounding(Math.pow(10, 1.0 - quotient.precision()), 0)
                    : new HostRounding(0, Math.pow(10, -quotient.scale()));
        }

        boolean isNegligible() {
            return relative <= FloatErrors.ROUNDING && absolute == 0;
        }
    }

    private final FloatArithmetic.Operator operator;
    private final Estimate left;
    private final Estimate right;
    private final HostRounding rounding;

    ArithmeticError(FloatArithmetic.Operator operator, ValueType type, Estimate left, Estimate right) {
        super(Domain.anyFloat(type).withNullable(false), left.value(), left.error(), right.value(), right.error());
        this.operator = operator;
        this.left = left;
        this.right = right;
        rounding = HostRounding.of(type);
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        long[] leftValues = frame.get(left.value()).values();
        long[] leftErrors = frame.get(left.error()).values();
        long[] rightValues = frame.get(right.value()).values();
        long[] rightErrors = frame.get(right.error()).values();
        long[] errors = out.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            double a = Math.abs(FloatBits.decode(leftValues[i]));
            double b = Math.abs(FloatBits.decode(rightValues[i]));
            errors[i] = FloatBits.encode(error(
                    a,
                    Estimate.distance(a, FloatBits.decode(leftErrors[i])),
                    b,
                    Estimate.distance(b, FloatBits.decode(rightErrors[i]))));
        }
        out.setNoNulls();
        return out;
    }

    private double error(double a, double errorOfA, double b, double errorOfB) {
        if (operator == FloatArithmetic.Operator.MULTIPLY) {
            return a * errorOfB + (b + errorOfB) * errorOfA;
        }
        if (operator != FloatArithmetic.Operator.DIVIDE) {
            return errorOfA + errorOfB;
        }
        if (!(b > 2 * errorOfB)) {
            return Double.POSITIVE_INFINITY;
        }
        double quotient = a / b;
        double inherited = (errorOfA + quotient * errorOfB) / (b - errorOfB);
        return inherited + (quotient + inherited) * rounding.relative() + rounding.absolute();
    }
}
