package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.CheckedArithmetic;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decimal quotient of two scaled numbers that is too long for a long.
 *
 * @param divisor NULL in the rows that have no quotient for another reason than their dividend
 * @param steps how many further digits each division gives, until there are as many as the type's scale
 */
record LongDivision(ValueType type, Expression dividend, Expression divisor, List<Integer> steps, QueryMemory memory) {
    /** With more, the host's division is as fast. */
    private static final int MAX_STEPS = 40;

    /** Null unless the host would divide two scaled numbers for this, and the sums of the rows' runs of digits fit in longs. */
    static @Nullable LongDivision of(Expression quotient, Pipeline rows) {
        return quotient.domain().isBoxed() ? of(quotient, Constant.of(true), rows) : null;
    }

    /** NULL where the quotient is, and fails where it does. */
    Expression presence() {
        if (divisor.domain().min() > 0) {
            return Choice.orNull(NullTest.isNotNull(dividend), divisor);
        }
        Expression checked = new CheckedArithmetic(
                CheckedArithmetic.Operator.REMAINDER, Domain.anyInteger(BuiltInType.BIGINT), dividend, divisor);
        return Retyped.of(checked, checked.domain().withNullable(true));
    }

    private static @Nullable LongDivision of(Expression quotient, Expression wanted, Pipeline rows) {
        if (quotient.source() instanceof Choice choice) {
            List<Expression> operands = choice.operands();
            if (Constant.isNull(operands.get(2))) {
                return of(operands.get(1), Logic.and(wanted, operands.get(0)), rows);
            }
            return Constant.isNull(operands.get(1))
                    ? of(operands.get(2), Logic.and(wanted, Logic.not(operands.get(0))), rows)
                    : null;
        }
        if (!(quotient.source() instanceof HostCall call)
                || call.definition() != NumberFunction.DIVIDE
                || call.domain().type().kind() != Kind.DECIMAL) {
            return null;
        }
        Expression dividend = Tags.numberOf(call.arguments().get(0));
        Expression divisor = Tags.numberOf(call.arguments().get(1));
        ValueType type = call.domain().type();
        List<Integer> steps = dividend.domain().isScaled() && divisor.domain().isScaled()
                ? steps(dividend.domain(), divisor.domain(), type.scale(), rows.maxRows())
                : null;
        return steps == null
                ? null
                : new LongDivision(
                        type,
                        dividend,
                        Choice.orNull(Logic.and(wanted, call.wanted()), divisor),
                        steps,
                        rows.resources().memory());
    }

    private static @Nullable List<Integer> steps(Domain dividend, Domain divisor, int scale, double rows) {
        int left = scale - dividend.scale() + divisor.scale();
        int first = spareDigits(dividend.magnitude() * Math.max(1, rows));
        int later = spareDigits(Math.max(divisor.magnitude(), rows));
        if (first < 0 || left < 0 || later < 1 || first + (long) MAX_STEPS * later < left) {
            return null;
        }
        List<Integer> steps = new ArrayList<>(List.of(Math.min(first, left)));
        for (left -= first; left > 0; left -= later) {
            steps.add(Math.min(later, left));
        }
        return steps;
    }

    /** How many zeros a long has room for after such a number. */
    private static int spareDigits(double magnitude) {
        return (int) Math.floor(PowersOfTen.MAX_EXPONENT - Math.log10(Math.max(1, magnitude)));
    }
}
