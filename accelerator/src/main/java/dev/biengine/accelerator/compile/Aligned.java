package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.number.Numbers;
import dev.biengine.accelerator.function.number.WideDecimals;
import dev.biengine.accelerator.function.time.Intervals;
import dev.biengine.accelerator.function.time.Moment;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Two expressions whose longs compare with each other as their values do. */
public record Aligned(Expression left, Expression right) {
    /** Aligns numbers, dates or times. Returns null if longs cannot do that. */
    public static @Nullable Aligned byOrder(Expression left, Expression right) {
        Expression a = Tags.numberOf(left);
        Expression b = Tags.numberOf(right);
        Kind first = a.domain().type().kind();
        Kind second = b.domain().type().kind();
        if (!a.domain().isOrdered() || !b.domain().isOrdered()) {
            return null;
        }
        try {
            if (first.isFloatingPoint() && second.isFloatingPoint()) {
                return a.domain().codec().equals(b.domain().codec())
                        ? new Aligned(a, b)
                        : new Aligned(
                                ToDouble.of(a, a.domain().type()),
                                ToDouble.of(b, b.domain().type()));
            }
            if (first == second && first.isInterval()) {
                return atOneScale(Intervals.length(a), Intervals.length(b));
            }
            if (first == second || (first.isExactNumber() && second.isExactNumber())) {
                return a.domain().isScaled() && b.domain().isScaled()
                        ? atOneScale(a, b)
                        : new Aligned(ToDouble.printingAs(a), ToDouble.printingAs(b));
            }
            return first.isDateOrTimestamp() && second.isDateOrTimestamp()
                    ? atOneScale(Moment.of(a).local(), Moment.of(b).local())
                    : null;
        } catch (ArithmeticException doesNotFitInLong) {
            return null;
        }
    }

    /** Two expressions whose bytes compare as their values do; null if there are none. */
    public static @Nullable Aligned byBytes(Expression left, Expression right, Resources resources) {
        if (left.domain().sharesBytesWith(right.domain())) {
            return new Aligned(left, right);
        }
        if (!left.domain().isWide() && !right.domain().isWide()) {
            return null;
        }
        try {
            ValueType type = (left.domain().isWide() ? left : right).domain().type();
            Expression a = Tags.numberOf(left);
            Expression b = Tags.numberOf(right);
            int scale = Math.max(WideDecimals.scaleOf(a), WideDecimals.scaleOf(b));
            return new Aligned(WideDecimals.of(a, type, scale, resources), WideDecimals.of(b, type, scale, resources));
        } catch (ArithmeticException cannotBeWide) {
            return null;
        }
    }

    private static Aligned atOneScale(Expression a, Expression b) {
        int scale = Math.max(a.domain().scale(), b.domain().scale());
        return new Aligned(Numbers.rescale(a, scale), Numbers.rescale(b, scale));
    }
}
