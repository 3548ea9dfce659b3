package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.CheckedArithmetic;
import dev.biengine.accelerator.expression.CheckedArithmetic.Operator;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A decimal quotient that is too long for a long, cut into runs of digits that can be summed apart. */
record LongDivision(List<Part> parts) {
    /** With more, the host's division is as fast. */
    private static final int MAX_PARTS = 8;

    /** Some of the digits, in units of {@code 10^-scale}. NULL where the quotient is. */
    record Part(Expression digits, int scale) {}

    /** Null unless the host would divide two scaled numbers for this, and sums of so many rows' parts fit in longs. */
    static @Nullable LongDivision of(Expression quotient, double rows) {
        return quotient.domain().isBoxed() ? of(quotient, Constant.of(true), rows) : null;
    }

    /** NULL where the quotient is. */
    Expression presence() {
        return parts.get(0).digits();
    }

    /** The sum of the quotients, from those of their parts. */
    Expression total(ValueType type, List<Expression> sums) {
        return new HostCall(
                type, ScalarFunction.BY_HOST, units -> type.fromDecimal(add(units)), sums, Constant.of(true));
    }

    private BigDecimal add(@Nullable Object[] units) {
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < parts.size(); i++) {
            long sum = (Long) Objects.requireNonNull(units[i]);
            total = total.add(BigDecimal.valueOf(sum, parts.get(i).scale()));
        }
        return total;
    }

    private static @Nullable LongDivision of(Expression quotient, Expression wanted, double rows) {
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
        return dividend.domain().isScaled() && divisor.domain().isScaled()
                ? divide(
                        dividend,
                        Choice.orNull(Logic.and(wanted, call.wanted()), divisor),
                        call.domain().type().scale(),
                        rows)
                : null;
    }

    private static @Nullable LongDivision divide(Expression dividend, Expression divisor, int lastScale, double rows) {
        int scale = dividend.domain().scale() - divisor.domain().scale();
        int step = spareDigits(dividend.domain().magnitude() * Math.max(1, rows));
        int laterSteps = spareDigits(Math.max(divisor.domain().magnitude(), rows));
        if (step < 0
                || scale > lastScale
                || scale + step + (MAX_PARTS - 1L) * laterSteps < lastScale
                || laterSteps < 1) {
            return null;
        }
        List<Part> parts = new ArrayList<>();
        Expression rest = dividend;
        while (true) {
            step = Math.min(step, lastScale - scale);
            scale += step;
            Expression shifted = Linear.of(rest, PowersOfTen.of(step), 0);
            Operator operator = scale == lastScale ? Operator.DIVIDE_HALF_DOWN : Operator.DIVIDE;
            parts.add(new Part(new CheckedArithmetic(operator, within(shifted), shifted, divisor), scale));
            if (scale == lastScale) {
                return new LongDivision(parts);
            }
            rest = new CheckedArithmetic(Operator.REMAINDER, within(divisor), shifted, divisor);
            step = laterSteps;
        }
    }

    /** How many zeros a long has room for after such a number. */
    private static int spareDigits(double magnitude) {
        return (int) Math.floor(PowersOfTen.MAX_EXPONENT - Math.log10(Math.max(1, magnitude)));
    }

    private static Domain within(Expression number) {
        long bound = Math.max(
                Math.abs(number.domain().min()), Math.abs(number.domain().max()));
        return Domain.ofNumbers(-bound, bound, true);
    }
}
