package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.estimate.Estimate;
import dev.biengine.accelerator.estimate.FloatErrors;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums finite floats into {@link FloatTotals}.
 *
 * <p>For a DECFLOAT result, all but {@link ShortDecimals} differ from their printed forms in the last digit; for a
 * DOUBLE result, the host rounds after each row. Either shows if large terms cancel, and such a sum is left to the host.
 */
final class FloatSum implements Accumulator {
    private static final int ESTIMATE_ULPS = 4;

    private final long slack;
    private final Expression summed;

    /** An estimate's errors, if they can be large beside its values. */
    private final @Nullable Expression looseErrors;

    /** Otherwise, the part of a value that its error can be. */
    private final double relativeError;

    private final boolean mayCancel;
    private final AggregateFunction function;
    private final FloatTotals totals;

    /** If they may cancel, the sum of the values' errors. Those of repeated values and of constants all have one sign. */
    private double[] errorBounds = new double[0];

    /** If the values are an estimate's, one that is a few roundings from a short decimal counts as that. */
    FloatSum(Expression summed, @Nullable Estimate estimate, AggregateFunction function, QueryMemory memory) {
        this.summed = summed;
        this.function = function;
        slack = estimate == null ? 0 : ESTIMATE_ULPS;
        looseErrors = estimate == null || estimate.tight() ? null : estimate.error();
        relativeError = estimate == null
                ? FloatErrors.ROUNDING
                : ESTIMATE_ULPS * FloatErrors.ROUNDING * estimate.magnification();
        mayCancel = looseErrors != null || FloatArithmetic.hasBothSigns(summed.domain());
        totals = new FloatTotals(function.type(), memory);
    }

    @Override
    public void resize(int capacity) {
        totals.resize(capacity);
        errorBounds = Arrays.copyOf(errorBounds, mayCancel ? capacity : 0);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        int count = frame.count();
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                double value = FloatBits.decode(values[i]);
                double rest = totals.add(groups[i], value, slack);
                // A stored short decimal is exact, but an estimate may only look like one.
                noteError(groups[i], slack == 0 ? rest : value);
            }
        }
        if (looseErrors != null) {
            long[] bounds = frame.get(looseErrors).values();
            for (int i = 0; i < count; i++) {
                errorBounds[groups[i]] += vector.isNull(i) ? 0 : FloatBits.decode(bounds[i]);
            }
        }
    }

    private void noteError(int group, double inexact) {
        if (mayCancel && looseErrors == null) {
            errorBounds[group] += relativeError * Math.abs(inexact);
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        FloatSum that = (FloatSum) other;
        for (int i = 0; i < groups.length; i++) {
            totals.add(groups[i], that.totals, i, 1);
            if (mayCancel) {
                errorBounds[groups[i]] += that.errorBounds[i];
            }
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        for (int group = 0; mayCancel && group < groupCount; group++) {
            if (!FloatErrors.keepsTwelveDigits(totals.approximately(group), errorBounds[group])) {
                throw new NeedsHost();
            }
        }
        return function.kind() == AggregateFunction.Kind.PARTIAL_SUM
                ? totals.unrounded(groupCount, resources)
                : totals.finish(groupCount, null, resources);
    }
}
