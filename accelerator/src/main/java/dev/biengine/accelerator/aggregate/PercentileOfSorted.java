package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A percentile of values that can be had by their place. It takes the one or two at the wanted place, and leaves the choice
 * between them, or the interpolation, to the host: that is the same percentile of just these, at the fraction between them.
 */
public record PercentileOfSorted(AggregateFunction function, Constant fraction) {
    /** Whether an argument is a decimal from 0 to 1. */
    public static boolean isFraction(Constant constant) {
        Domain domain = constant.domain();
        return !constant.isNull()
                && domain.type().kind() == Kind.DECIMAL
                && domain.isScaled()
                && constant.encoded() >= 0
                && constant.encoded() <= PowersOfTen.of(domain.scale());
    }

    /** {@code ascending} is asked for one place, counted from zero, and perhaps then for the next. */
    public @Nullable Object of(int count, IntFunction<Object> ascending) {
        if (count == 0) {
            return null;
        }
        BigDecimal place = place(count);
        BigDecimal between = place.subtract(BigDecimal.valueOf(place.intValue()));
        int lowest = firstPlace(count);
        Object state = function.host().start();
        for (int index = lowest; index <= lowest + between.signum(); index++) {
            function.host()
                    .add(state, new Object[] {fraction.domain().type().fromDecimal(between), ascending.apply(index)});
        }
        return function.host().result(state);
    }

    /** The place that {@link #of} asks for first. */
    int firstPlace(int count) {
        BigDecimal place = place(count);
        return function.kind() == AggregateFunction.Kind.PERCENTILE_DESCENDING
                ? count - 1 - place.setScale(0, RoundingMode.CEILING).intValue()
                : place.intValue();
    }

    private BigDecimal place(int count) {
        return BigDecimal.valueOf(count - 1L)
                .multiply(
                        BigDecimal.valueOf(fraction.encoded(), fraction.domain().scale()));
    }
}
