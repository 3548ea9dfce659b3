package dev.biengine.accelerator.join;

import dev.biengine.accelerator.compile.Aligned;
import dev.biengine.accelerator.compile.Compiler;
import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.Conditions;
import dev.biengine.accelerator.sort.RadixSort;
import dev.biengine.accelerator.sort.SortWords;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join on inequalities, such as BETWEEN. The stored rows are sorted by one of the compared values, and each inequality cuts
 * off those at one end that cannot hold. The join's conditions must still be tested on the rest.
 */
final class Band implements Matches {
    /** Sorting and searching fewer stored rows takes longer than testing them all. */
    private static final int MIN_STORED_ROWS = 4;

    private static final Set<SqlKind> LESS = Set.of(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL);
    private static final Set<SqlKind> GREATER = Set.of(SqlKind.GREATER_THAN, SqlKind.GREATER_THAN_OR_EQUAL);

    /** A condition that holds only if the stored value is at most the flowing one, or at least. */
    record Inequality(RexNode flowing, RexNode stored, boolean atMost) {
        /** Those of the conditions that compare some of these fields with some of the stored ones. */
        static List<Inequality> among(List<RexNode> conditions, ImmutableBitSet flowing, ImmutableBitSet stored) {
            List<Inequality> found = new ArrayList<>();
            for (RexNode condition : conditions) {
                for (int side = 0; side < 2 && (condition.isA(LESS) || condition.isA(GREATER)); side++) {
                    RexNode own = ((RexCall) condition).getOperands().get(side);
                    RexNode other = ((RexCall) condition).getOperands().get(1 - side);
                    if (readsOnly(stored, own) && readsOnly(flowing, other) && Conditions.isPure(condition)) {
                        found.add(new Inequality(other, own, condition.isA(LESS) == (side == 0)));
                    }
                }
            }
            return found;
        }

        private static boolean readsOnly(ImmutableBitSet fields, RexNode value) {
            return RexUtil.containsInputRef(value) && fields.contains(RelOptUtil.InputFinder.bits(value));
        }
    }

    /** {@code envelope} ascends: for each place the least value from there on, or else the greatest up to there. */
    private static final class Cut {
        final Expression flowing;
        final long[] envelope;
        final boolean atMost;

        Cut(Expression flowing, Column stored, boolean atMost) {
            this.flowing = flowing;
            this.atMost = atMost;
            envelope = new long[stored.size()];
            long extreme = atMost ? Long.MAX_VALUE : Long.MIN_VALUE;
            for (int step = 0; step < envelope.length; step++) {
                int place = atMost ? envelope.length - 1 - step : step;
                if (!stored.isNull(place)) {
                    extreme = atMost
                            ? Math.min(extreme, stored.values()[place])
                            : Math.max(extreme, stored.values()[place]);
                }
                envelope[place] = extreme;
            }
        }

        /** How many places lie below a value, or also at it. */
        int placesBefore(long value) {
            int low = 0;
            for (int high = envelope.length; low < high; ) {
                int middle = (low + high) >>> 1;
                if (envelope[middle] < value || (atMost && envelope[middle] == value)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }

    private final List<Cut> cuts;
    private final int[] rows;

    private Band(List<Cut> cuts, int[] rows) {
        this.cuts = cuts;
        this.rows = rows;
    }

    /** Null if no inequality is one of longs, or few rows are stored. */
    static @Nullable Pairing pair(List<Inequality> inequalities, Flow flow, StoredSide side, Compilers compilers) {
        Relation payload = side.payload();
        if (payload.rowCount() < MIN_STORED_ROWS) {
            return null;
        }
        Resources resources = flow.rows().resources();
        Flow storedRows = Flow.of(payload, resources)
                .placedAt(side.fields(), flow.columns().size());
        Compiler flowing = compilers.over(flow);
        Compiler stored = compilers.over(storedRows);
        List<Cut> cuts = new ArrayList<>();
        int[] rows = null;
        for (Inequality inequality : inequalities) {
            Aligned aligned =
                    Aligned.byOrder(flowing.compile(inequality.flowing()), stored.compile(inequality.stored()));
            if (aligned != null) {
                Column values = Materializer.column(storedRows.rows(), aligned.right());
                rows = rows != null
                        ? rows
                        : RadixSort.order(new SortWords(List.of(values.values())), values.size(), resources)
                                .rows();
                resources.memory().reserve(2L * Long.BYTES * rows.length);
                cuts.add(new Cut(aligned.left(), values.take(rows, resources.statement()), inequality.atMost()));
            }
        }
        if (rows == null) {
            return null;
        }
        double fanOut = cuts.size() == 1 ? rows.length / 2.0 : Math.sqrt(rows.length);
        return new Expansion(flow.rows(), new Band(cuts, rows), payload.take(rows, resources), fanOut, rows.length);
    }

    @Override
    public void find(Frame frame, int[] firsts, int[] ends) {
        Arrays.fill(firsts, 0, frame.count(), 0);
        Arrays.fill(ends, 0, frame.count(), rows.length);
        for (Cut cut : cuts) {
            Vector values = frame.get(cut.flowing);
            for (int i = 0, count = frame.count(); i < count; i++) {
                if (values.isNull(i)) {
                    ends[i] = 0;
                } else if (cut.atMost) {
                    ends[i] = Math.min(ends[i], cut.placesBefore(values.values()[i]));
                } else {
                    firsts[i] = Math.max(firsts[i], cut.placesBefore(values.values()[i]));
                }
            }
        }
    }

    @Override
    public List<Expression> expressions() {
        return cuts.stream().map(cut -> cut.flowing).toList();
    }
}
