package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Domain;

/** Whether a long lies in a range or a set. On a scanned column, a filter hands the match to the scan. */
public final class MatchTest extends UnaryKernel {
    private static final double USEFUL_SELECTIVITY = 0.5;

    private final Match match;

    private MatchTest(Expression operand, Match match) {
        super(Domain.ofBooleans(true), operand);
        this.match = match;
    }

    /** The range is empty if {@code low > high}. */
    public static Expression range(Expression operand, long low, long high) {
        Domain domain = operand.domain();
        return of(operand, new Match.Range(Math.max(low, domain.min()), Math.min(high, domain.max())));
    }

    public static Expression of(Expression operand, Match match) {
        Domain domain = operand.domain();
        if (match.low() > match.high() || match.low() > domain.max() || match.high() < domain.min()) {
            return Logic.unlessNull(operand, false);
        }
        if (!domain.nullable() && match.covers(domain.min(), domain.max())) {
            return Constant.of(true);
        }
        if (match instanceof Match.Range && operand.source() instanceof Monotonic function && function.keepsOrder()) {
            Match.Range range = preimage(function, match.low(), match.high());
            return range(function.operand(), range.low(), range.high());
        }
        return new MatchTest(operand, match);
    }

    private static Match.Range preimage(Monotonic function, long low, long high) {
        Domain domain = function.operand().domain();
        Match.Range notBelow = Match.Range.where(domain.min(), domain.max(), value -> function.apply(value) >= low);
        return notBelow.isEmpty()
                ? notBelow
                : Match.Range.where(notBelow.low(), notBelow.high(), value -> function.apply(value) <= high);
    }

    public Match match() {
        return match;
    }

    /** The share of rows that would match if the values were spread evenly over the operand's domain. */
    public double selectivity() {
        Domain domain = operand.domain();
        long low = Math.max(match.low(), domain.min());
        long high = Math.min(match.high(), domain.max());
        double matching = (double) high - low + 1;
        if (match instanceof Match.Members members) {
            matching = Math.min(matching, (double) members.count(low, high));
        }
        return matching / ((double) domain.max() - domain.min() + 1);
    }

    /** Whether a filter that is only an aid, such as one by another input's keys, drops enough rows to be worth its cost. */
    public boolean isSelective() {
        return selectivity() < USEFUL_SELECTIVITY;
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        // Shifting both sides by MIN_VALUE makes one signed comparison test both bounds.
        long shift = Long.MIN_VALUE - (match instanceof Match.Members members ? members.origin() : match.low());
        long last = match.high() + shift;
        if (match instanceof Match.Members members) {
            testMembers(in, shift, last, members.bits(), count, out);
        } else {
            testRange(in, shift, last, count, out);
        }
    }

    private static void testRange(long[] in, long shift, long last, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Comparison.isLess(last, in[i] + shift) ^ 1;
        }
    }

    private static void testMembers(long[] in, long shift, long last, long[] bits, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            long shifted = in[i] + shift;
            long inside = Comparison.isLess(last, shifted) ^ 1;
            int bit = (int) (shifted & -inside);
            out[i] = (bits[bit >>> 6] >>> bit) & inside;
        }
    }
}
