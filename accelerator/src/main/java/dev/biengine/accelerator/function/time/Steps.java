package dev.biengine.accelerator.function.time;

import dev.biengine.accelerator.expression.Comparison;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.UnaryKernel;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.value.Domain;
import java.util.List;
import java.util.LongSummaryStatistics;

/** A function that changes at a few longs. Its range is cut into equal parts with at most one change each, so nothing is searched. */
final class Steps extends UnaryKernel {
    private static final int MAX_PARTS = 1 << 17;

    /** The function's value from an edge on. */
    record Step(long edge, long value) {}

    private final int shift;

    /** For each part: the last long before its edge, and the values before and after that. */
    private final long[] parts;

    private Steps(Domain domain, Expression operand, int shift, long[] parts) {
        super(domain, operand);
        this.shift = shift;
        this.parts = parts;
    }

    /** The edges ascend, above the operand's least long. The result is arbitrary where the operand is NULL. */
    static Expression of(Expression operand, long initial, List<Step> steps) {
        if (steps.isEmpty()) {
            return Constant.of(initial);
        }
        long min = operand.domain().min();
        long span = Math.subtractExact(operand.domain().max(), min);
        long closest = span;
        for (int i = 1; i < steps.size(); i++) {
            closest = Math.min(closest, steps.get(i).edge() - steps.get(i - 1).edge());
        }
        int shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(closest);
        Call.require(closest > 0 && span >> shift < MAX_PARTS);
        long[] parts = new long[3 * ((int) (span >> shift) + 1)];
        LongSummaryStatistics bounds = new LongSummaryStatistics();
        long value = initial;
        for (int part = 0, next = 0; 3 * part < parts.length; part++) {
            bounds.accept(value);
            parts[3 * part + 1] = value;
            if (next < steps.size() && (steps.get(next).edge() - min) >> shift == part) {
                parts[3 * part] = steps.get(next).edge() - 1;
                value = steps.get(next++).value();
                bounds.accept(value);
            }
            parts[3 * part + 2] = value;
        }
        return new Steps(Domain.ofNumbers(bounds.getMin(), bounds.getMax(), true), operand, shift, parts);
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        long min = operand.domain().min();
        int last = parts.length / 3 - 1;
        for (int i = 0; i < count; i++) {
            // The long under a NULL may lie anywhere.
            int at = 3 * Math.min(last, (int) ((in[i] - min) >>> shift) & Integer.MAX_VALUE);
            out[i] = parts[at + 1 + (int) Comparison.isLess(parts[at], in[i])];
        }
    }
}
