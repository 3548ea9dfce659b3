package dev.biengine.accelerator.compile;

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

/** Follows DECFLOAT arithmetic on doubles in floating point too, so that a sum of it need not call the host. */
final class Estimates {
    /** The host's code for fewer rows takes no time that matters, and has all digits. */
    private static final int MIN_ROWS_TO_ESTIMATE = 10_000;

    /** A difference this many times smaller than its operands still has more than 12 of their digits. */
    private static final int HARMLESS_CANCELLATION = 100;

    private static final Set<Operation> ESTIMATED =
            Set.of(Operation.CONVERT, Operation.ADD, Operation.SUBTRACT, Operation.MULTIPLY, Operation.DIVIDE);

    private Estimates() {}

    /** The host's result, with an estimate if it is DECFLOAT arithmetic on doubles. */
    static Expression attach(ScalarOperator operator, List<Expression> operands, Expression exact, Site site) {
        if (!exact.domain().isBoxed()
                || operator.type().kind() != Kind.DECFLOAT
                || !ESTIMATED.contains(operator.operation())
                || site.pipeline().estimatedRows() < MIN_ROWS_TO_ESTIMATE
                || operands.stream().noneMatch(Estimates::isInexact)) {
            return exact;
        }
        try {
            List<Estimated> parts = operands.stream()
                    .map(operand -> estimateOf(operand, operator.type()))
                    .toList();
            return parts.size() == 1
                    ? new Estimated(exact, parts.get(0).estimate(), parts.get(0).terms())
                    : combine(operator.operation(), exact, parts.get(0), parts.get(1), site);
        } catch (ArithmeticException notADouble) {
            return exact;
        }
    }

    private static Estimated estimateOf(Expression operand, ValueType type) {
        if (operand.source() instanceof Estimated estimated) {
            return estimated;
        }
        Expression doubles = ToDouble.of(MixedScales.numberOf(operand), type);
        return new Estimated(operand, doubles, doubles);
    }

    private static Expression combine(
            Operation operation, Expression exact, Estimated left, Estimated right, Site site) {
        if (operation == Operation.DIVIDE && right.terms() != right.estimate()) {
            // Nothing bounds the error of a quotient whose divisor may have lost its digits.
            return exact;
        }
        ValueType type = exact.domain().type();
        Expression estimate = Floats.arithmetic(operation, type, left.estimate(), right.estimate(), site);
        boolean adds = operation == Operation.ADD || operation == Operation.SUBTRACT;
        if (left.terms() == left.estimate()
                && right.terms() == right.estimate()
                && !(adds
                        && mayCancel(
                                operation,
                                left.estimate().domain(),
                                right.estimate().domain(),
                                estimate.domain()))) {
            return new Estimated(exact, estimate, estimate);
        }
        return new Estimated(
                exact,
                estimate,
                adds
                        ? Floats.arithmetic(Operation.ADD, type, absolute(left.terms()), absolute(right.terms()), site)
                        : Floats.arithmetic(operation, type, left.terms(), right.terms(), site));
    }

    /** Whether a sum or difference can be much smaller than its operands. */
    private static boolean mayCancel(Operation operation, Domain left, Domain right, Domain result) {
        boolean oneDirection = !FloatArithmetic.hasBothSigns(left)
                && !FloatArithmetic.hasBothSigns(right)
                && ((left.min() < 0) == (right.min() < 0)) == (operation == Operation.ADD);
        double smallest = Math.max(FloatBits.decode(result.min()), -FloatBits.decode(result.max()));
        double largestTerm = Math.max(FloatArithmetic.magnitude(left), FloatArithmetic.magnitude(right));
        return !oneDirection && !(smallest * HARMLESS_CANCELLATION > largestTerm);
    }

    private static Expression absolute(Expression doubles) {
        return doubles.domain().min() >= 0
                ? doubles
                : new FloatFunction(doubles.domain().type(), doubles, Math::abs);
    }

    private static boolean isInexact(Expression operand) {
        Domain domain = operand.domain();
        return operand.source() instanceof Estimated
                || (domain.codec() instanceof Codec.FloatBits && domain.type().kind() == Kind.DOUBLE);
    }
}
