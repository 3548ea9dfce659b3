package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.value.Kind;
import org.jspecify.annotations.Nullable;

/** Two expressions whose longs compare with each other as their values do. */
public record Aligned(Expression left, Expression right) {
    /** Aligns numbers, dates or times. Returns null if longs cannot do that. */
    public static @Nullable Aligned byOrder(Expression left, Expression right) {
        Expression a = MixedScales.numberOf(left);
        Expression b = MixedScales.numberOf(right);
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
            if (first == second || (first.isExactNumber() && second.isExactNumber())) {
                return a.domain().isScaled() && b.domain().isScaled()
                        ? atOneScale(a, b)
                        : new Aligned(Floats.printingAs(a), Floats.printingAs(b));
            }
            return first.isDateOrTimestamp() && second.isDateOrTimestamp()
                    ? atOneScale(Times.asSeconds(a), Times.asSeconds(b))
                    : null;
        } catch (ArithmeticException doesNotFitInLong) {
            return null;
        }
    }

    private static Aligned atOneScale(Expression a, Expression b) {
        int scale = Math.max(a.domain().scale(), b.domain().scale());
        return new Aligned(Numbers.rescale(a, scale), Numbers.rescale(b, scale));
    }
}
