package dev.biengine.plugin.choice;

import dev.biengine.plugin.choice.Outline.Block;
import dev.biengine.plugin.choice.Outline.Source;
import dev.biengine.plugin.choice.Restriction.Kind;
import dev.biengine.plugin.choice.Work.Basis;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Orders a FROM clause greedily from each of its sources, which takes microseconds where H2's planner takes milliseconds. */
final class NestedLoops {
    /** The share of rows that passes conditions which no index serves. */
    private static final double PASSING_SHARE = 0.2;
    /** Up to this many rows are all taken to pass, so that the estimate of a look-up is an upper bound. */
    private static final double FEW_ROWS = 100;

    private final Block block;
    private final List<List<Restriction>> restrictions;
    private final BiFunction<Source, List<Restriction>, Access> reader;
    /** Each source's latest access, which holds while the same restrictions apply. */
    private final @Nullable Known[] known;

    private record Known(long sourcesNeeded, List<Restriction> usable, Access access) {}

    /** A whole order, and how it reads its first source. */
    record Plan(Work work, int first, Access firstAccess) {}

    /** {@code restrictions} has a list for each source. */
    NestedLoops(
            Block block, List<List<Restriction>> restrictions, BiFunction<Source, List<Restriction>, Access> reader) {
        this.block = block;
        this.restrictions = restrictions;
        this.reader = reader;
        known = new Known[restrictions.size()];
    }

    Plan cheapest() {
        Plan best = startingAt(0, Double.POSITIVE_INFINITY);
        for (int first = 1; first < known.length && best.work().basis() != Basis.KEYS; first++) {
            if (!block.sources().get(first).outer()) {
                Plan plan = startingAt(first, best.work().nanos());
                best = plan.work().nanos() < best.work().nanos() ? plan : best;
            }
        }
        return best;
    }

    private Plan startingAt(int first, double nanosToBeat) {
        Access firstAccess = access(first, 0).access();
        Work work = join(new Work(0, 1, Basis.KEYS), 0, first);
        long read = 1L << first;
        for (int step = 1; step < known.length && work.nanos() < nanosToBeat; step++) {
            Work best = null;
            int chosen = 0;
            for (int next = 0; next < known.length; next++) {
                if (mayFollow(next, read)) {
                    Work joined = join(work, read, next);
                    if (best == null || burden(joined) < burden(best)) {
                        best = joined;
                        chosen = next;
                    }
                }
            }
            work = Objects.requireNonNull(best);
            read |= 1L << chosen;
        }
        return new Plan(work, first, firstAccess);
    }

    private boolean mayFollow(int source, long read) {
        long before = (1L << source) - 1;
        return (read & (1L << source)) == 0 && (!block.sources().get(source).outer() || (before & ~read) == 0);
    }

    /** With what the rows will cost the next join. */
    private static double burden(Work work) {
        return work.nanos() + work.rows() * Work.SEEK_NANOS;
    }

    private Work join(Work before, long read, int source) {
        Known step = access(source, read);
        Work joined = before.then(step.access().work());
        long left = conditionsDecidedBy(source, read);
        boolean matchesByKey = false;
        for (Restriction restriction : step.usable()) {
            left |= restriction.condition();
            matchesByKey |= restriction.kind() == Kind.EQUAL
                    && restriction.values() == null
                    && (restriction.condition() & step.access().served()) == 0;
        }
        double rows = joined.rows();
        if ((left & ~step.access().served()) != 0 && rows > FEW_ROWS) {
            joined = joined.withRows(matchesByKey ? Math.min(rows, before.rows()) : rows * PASSING_SHARE, Basis.GUESS);
        }
        return block.sources().get(source).outer() && joined.rows() < before.rows()
                ? joined.withRows(before.rows(), Basis.KEYS)
                : joined;
    }

    private long conditionsDecidedBy(int source, long read) {
        long conditions = 0;
        for (int i = 0; i < block.conditionSources().size(); i++) {
            if ((block.conditionSources().get(i) & ~read) == (1L << source)) {
                conditions |= 1L << i;
            }
        }
        return conditions;
    }

    private Known access(int source, long read) {
        List<Restriction> all = restrictions.get(source);
        long needed = 0;
        for (Restriction restriction : all) {
            needed |= restriction.needs() & read;
        }
        Known latest = known[source];
        if (latest == null || latest.sourcesNeeded() != needed) {
            List<Restriction> usable = new ArrayList<>(all.size());
            for (Restriction restriction : all) {
                if (restriction.isUsableAfter(read)) {
                    usable.add(restriction);
                }
            }
            latest = new Known(needed, usable, reader.apply(block.sources().get(source), usable));
            known[source] = latest;
        }
        return latest;
    }
}
