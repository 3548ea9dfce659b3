package dev.biengine.accelerator.window;

import dev.biengine.accelerator.aggregate.Combinations;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Comparison;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.plan.FieldComparison;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.plan.Windowing;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Drops rows that cannot be among the first few of their partition, before a window sorts them. A pass over the first
 * sort key finds each partition's worst value that still counts.
 *
 * <p>This is safe only if a filter right above the window bounds a rank, and the window computes nothing but ranks,
 * which do not depend on later rows.
 */
public final class TopRanks implements Sink {
    private static final int MAX_RANK = 1 << 10;
    private static final int MIN_ROWS_PER_KEPT_ROW = 4;
    private static final Set<SqlKind> UPPER_BOUNDS =
            Set.of(SqlKind.EQUALS, SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL);
    private static final Set<Window.Function> RANKS =
            Set.of(Window.Function.ROW_NUMBER, Window.Function.RANK, Window.Function.DENSE_RANK);

    /**
     * The last rank that a filter lets through.
     *
     * @param dense whether ties count once
     */
    public record Limit(int rank, boolean dense) {
        /** The limit that one of a filter's conditions sets, if any. */
        public static @Nullable Limit of(Windowing windowing, List<RexNode> conditions, Host host) {
            List<Window.Call> calls = windowing.window().calls();
            int firstCall = PlanBuilder.width(windowing.getInput());
            for (FieldComparison comparison : FieldComparison.among(conditions)) {
                if (comparison.field() >= firstCall && UPPER_BOUNDS.contains(comparison.kind())) {
                    return of(calls.get(comparison.field() - firstCall), host.constant(comparison.constant()));
                }
            }
            return null;
        }

        private static @Nullable Limit of(Window.Call call, HostValue bound) {
            long rank = bound.type().kind() == Kind.INTEGER && bound.value() != null
                    ? bound.type().toScaled(bound.value(), 0)
                    : 0;
            return rank >= 1 && rank <= MAX_RANK
                    ? new Limit((int) rank, call.function() == Window.Function.DENSE_RANK)
                    : null;
        }
    }

    private final Expression partition;
    private final Expression key;
    private final Limit limit;

    /** For each partition, its smallest keys so far in ascending order. */
    private final long[] smallest;

    private TopRanks(Expression partition, Expression key, Limit limit, int partitions, QueryMemory memory) {
        this.partition = partition;
        this.key = key;
        this.limit = limit;
        memory.reserve((long) Long.BYTES * partitions * limit.rank());
        smallest = new long[partitions * limit.rank()];
        Arrays.fill(smallest, Long.MAX_VALUE);
    }

    /** The input with at least the rows that rank within the limit, and all that sort before them. */
    static Flow narrow(Flow input, Window window, Limit limit) {
        if (window.order().isEmpty() || !window.calls().stream().allMatch(call -> RANKS.contains(call.function()))) {
            return input;
        }
        Flow flow = input.storedUnlessCheap();
        Pipeline rows = flow.rows();
        Combinations groups = Combinations.ofEqual(flow, window.partition());
        if (groups.size() == 0 || (long) MIN_ROWS_PER_KEPT_ROW * limit.rank() * groups.size() > rows.sourceRows()) {
            return flow;
        }
        Expression partition = groups.numberOfRow();
        Expression key = ascending(flow, window.order().get(0));
        List<TopRanks> sinks = rows.run(
                List.of(partition, key),
                () -> new TopRanks(
                        partition, key, limit, groups.size(), rows.resources().memory()));
        TopRanks all = sinks.get(0);
        sinks.stream().skip(1).forEach(all::merge);
        long[] worst = new long[groups.size()];
        Arrays.setAll(worst, number -> all.smallest[(number + 1) * limit.rank() - 1]);
        Expression tooLate = Comparison.less(new Gather(partition, 0, Column.ofNumbers(worst)), key);
        return flow.with(rows.filter(Logic.not(tooLate)));
    }

    /** Longs without NULLs that never sort against the key's order. */
    private static Expression ascending(Flow flow, SortKey order) {
        Expression ordered =
                Canonical.forOrder(flow.column(order.column()), flow.rows().resources());
        return Choice.coalesce(
                Retyped.of(order.descending() ? Linear.complement(ordered) : ordered, BuiltInType.BIGINT, Codec.WHOLE),
                Constant.of(order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE));
    }

    @Override
    public void push(Frame frame) {
        long[] partitions = frame.get(partition).values();
        long[] keys = frame.get(key).values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            offer((int) partitions[i], keys[i]);
        }
    }

    private void merge(TopRanks other) {
        for (int i = 0; i < smallest.length; i++) {
            offer(i / limit.rank(), other.smallest[i]);
        }
    }

    private void offer(int number, long value) {
        int last = (number + 1) * limit.rank() - 1;
        if (value < smallest[last]) {
            int found = Arrays.binarySearch(smallest, number * limit.rank(), last, value);
            if (found < 0 || !limit.dense()) {
                int place = found < 0 ? ~found : found;
                System.arraycopy(smallest, place, smallest, place + 1, last - place);
                smallest[place] = value;
            }
        }
    }
}
