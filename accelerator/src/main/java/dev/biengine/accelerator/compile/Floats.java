package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Estimated;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatFunction;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Kernels for DOUBLE and REAL. Each method returns null or throws {@link ArithmeticException} if it cannot give exactly the
 * host's result.
 */
final class Floats {
    /** The host's code for fewer rows takes no time that matters, and has all digits. */
    private static final int MIN_ROWS_TO_ESTIMATE = 10_000;

    private static final Set<Operation> ESTIMATED =
            Set.of(Operation.CONVERT, Operation.ADD, Operation.SUBTRACT, Operation.MULTIPLY, Operation.DIVIDE);

    private Floats() {}

    static @Nullable Expression binary(
            Operation operation, ValueType type, Expression left, Expression right, Site site) {
        if (operation == Operation.REMAINDER) {
            return null;
        }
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

    /** The host's result, with an estimate if it is DECFLOAT arithmetic on doubles. */
    static Expression withEstimate(ScalarOperator operator, List<Expression> operands, Expression exact, Site site) {
        if (!exact.domain().isBoxed()
                || operator.type().kind() != Kind.DECFLOAT
                || !ESTIMATED.contains(operator.operation())
                || site.pipeline().estimatedRows() < MIN_ROWS_TO_ESTIMATE
                || operands.stream().noneMatch(Floats::isInexact)) {
            return exact;
        }
        try {
            List<Expression> doubles = operands.stream()
                    .map(operand -> operand.source() instanceof Estimated estimated
                            ? estimated.estimate()
                            : ToDouble.of(MixedScales.numberOf(operand), operator.type()))
                    .toList();
            Expression estimate = doubles.size() == 1
                    ? doubles.get(0)
                    : binary(operator.operation(), operator.type(), doubles.get(0), doubles.get(1), site);
            return estimate == null ? exact : new Estimated(exact, estimate);
        } catch (ArithmeticException notADouble) {
            return exact;
        }
    }

    private static boolean isInexact(Expression operand) {
        Domain domain = operand.domain();
        return operand.source() instanceof Estimated
                || (domain.codec() instanceof Codec.FloatBits && domain.type().kind() == Kind.DOUBLE);
    }
}
