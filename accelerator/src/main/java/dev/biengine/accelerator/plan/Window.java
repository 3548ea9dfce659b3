package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Window functions that share one PARTITION BY and ORDER BY, and so one sort. */
public record Window(List<Integer> partition, List<SortKey> order, List<Call> calls) {
    /** The window functions. */
    public enum Function {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        /** The value, the distance, and the default, which has the value's type. */
        LEAD,
        LAG,
        /** The value and its place in the frame, counted from one. */
        NTH_FROM_FIRST,
        NTH_FROM_LAST,
        AGGREGATE
    }

    /** What a frame's offsets count. */
    public enum Units {
        ROWS,
        GROUPS,
        RANGE
    }

    /** The rows around the current one that a frame leaves out. */
    public enum Exclusion {
        NONE,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /** Where a frame starts or ends. */
    public enum Side {
        UNBOUNDED,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /**
     * One end of a frame.
     *
     * @param column for PRECEDING and FOLLOWING: the field with the offset, or for RANGE with the sort key's value there
     */
    public record Bound(Side side, int column) {
        public static final int NO_COLUMN = -1;
        public static final Bound UNBOUNDED = new Bound(Side.UNBOUNDED, NO_COLUMN);
        public static final Bound CURRENT_ROW = new Bound(Side.CURRENT_ROW, NO_COLUMN);
    }

    /** The rows that a function reads for each row. */
    public record Frame(Units units, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(Units.RANGE, Bound.UNBOUNDED, Bound.CURRENT_ROW, Exclusion.NONE);

        public boolean isWholePartition() {
            return exclusion == Exclusion.NONE && start.side() == Side.UNBOUNDED && end.side() == Side.UNBOUNDED;
        }
    }

    /** One function over some fields; {@code aggregate} is there for {@link Function#AGGREGATE}. */
    public record Call(
            Function function,
            List<Integer> arguments,
            Frame frame,
            boolean ignoreNulls,
            ValueType type,
            @Nullable AggregateFunction aggregate) {}

    /** The input's fields that the window reads. */
    public ImmutableBitSet fields() {
        ImmutableBitSet.Builder fields = ImmutableBitSet.builder().addAll(partition);
        order.forEach(key -> fields.set(key.column()));
        for (Call call : calls) {
            fields.addAll(call.arguments());
            Stream.of(call.frame().start(), call.frame().end())
                    .filter(bound -> bound.column() != Bound.NO_COLUMN)
                    .forEach(bound -> fields.set(bound.column()));
        }
        return fields.build();
    }
}
