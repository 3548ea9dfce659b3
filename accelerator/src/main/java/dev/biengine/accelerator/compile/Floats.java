package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatFunction;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Kernels for DOUBLE and REAL. Each method returns null or throws {@link ArithmeticException} if it cannot give exactly the
 * host's result.
 */
final class Floats {
    private Floats() {}

    /** The operation is not REMAINDER. */
    static Expression arithmetic(Operation operation, ValueType type, Expression left, Expression right, Site site) {
        Expression divisor = ToDouble.of(right, type);
        return new FloatArithmetic(
                FloatArithmetic.Operator.valueOf(operation.name()),
                type,
                ToDouble.of(left, type),
                operation == Operation.DIVIDE ? site.guardedDivisor(divisor) : divisor);
    }

    static @Nullable Expression function(Operation operation, ValueType type, List<Expression> operands) {
        Expression doubles = ToDouble.of(operands.get(0), type);
        boolean positive = doubles.domain().min() > 0;
        DoubleUnaryOperator function = switch (operation) {
            case SQRT -> Math::sqrt;
            case EXP -> Math::exp;
            case LN -> positive ? Math::log : null;
            case LOG10 -> positive ? Math::log10 : null;
            default -> power(ToDouble.of(operands.get(1), type));
        };
        return function == null ? null : new FloatFunction(type, doubles, function);
    }

    private static @Nullable DoubleUnaryOperator power(Expression exponent) {
        if (!(exponent instanceof Constant constant) || constant.isNull()) {
            return null;
        }
        double value = FloatBits.decode(constant.encoded());
        return base -> Math.pow(base, value);
    }

    /** An exact number as the doubles that print as it does. */
    static Expression printingAs(Expression decimal) {
        Domain domain = decimal.domain();
        if (domain.isScaled() && domain.magnitude() >= Values.SHORT_DECIMAL_LIMIT) {
            throw new ArithmeticException("Not a short decimal");
        }
        return ToDouble.of(decimal, domain.type());
    }
}
