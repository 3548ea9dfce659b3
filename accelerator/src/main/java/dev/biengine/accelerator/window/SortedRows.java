package dev.biengine.accelerator.window;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.sort.RadixSort;
import dev.biengine.accelerator.sort.SortWords;
import dev.biengine.accelerator.sort.Sorted;
import dev.biengine.accelerator.value.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * A window's rows in its order. Functions work on positions in that order.
 *
 * <p>Peers are rows of one partition that tie on the window's order; their groups are numbered through all partitions.
 */
final class SortedRows {
    private static final int BYTES_PER_ROW = 40;
    private static final int POSITIONS_PER_CHECK = 1 << 10;

    private final Flow stored;
    private final Map<Expression, Column> gathered = new HashMap<>();
    private final int[] rows;
    private final int[] partitionOf;
    private final int[] partitionStarts;
    private final int[] peerGroupOf;
    private final int[] peerGroupStarts;

    SortedRows(Flow stored, Window window) {
        this.stored = stored;
        int size = (int) stored.rows().sourceRows();
        resources().memory().reserve((long) BYTES_PER_ROW * size);
        List<Expression> partitionKeys = stored.columns(window.partition()).stream()
                .map(key -> Canonical.forEquality(key, resources()))
                .toList();
        SortWords partition = SortWords.ofOrdered(
                stored.rows(), partitionKeys.stream().map(KeyPart::of).toList());
        SortWords peers = partition.then(SortWords.of(stored, window.order()));
        Sorted sorted = RadixSort.order(peers, size, resources());
        rows = sorted.rows();
        partitionOf = new int[size];
        partitionStarts = runs(sorted, partition.size(), partitionOf);
        peerGroupOf = new int[size];
        peerGroupStarts = runs(sorted, peers.size(), peerGroupOf);
    }

    /** Numbers the runs of tying rows. Returns their starts, and then the end of the last. */
    private static int[] runs(Sorted sorted, int words, int[] runOf) {
        int[] sharedWords = sorted.sharedWords();
        int run = 0;
        for (int position = 1; position < runOf.length; position++) {
            run += (sharedWords[position] - words) >>> 31;
            runOf[position] = run;
        }
        int[] starts = new int[run + 2];
        for (int position = 0; position < runOf.length; position++) {
            starts[runOf[position] + 1] = position + 1;
        }
        return starts;
    }

    Resources resources() {
        return stored.rows().resources();
    }

    int size() {
        return rows.length;
    }

    /** A field's values by position. */
    Column column(int field) {
        return gathered.computeIfAbsent(stored.column(field), value -> {
            resources().memory().reserve((long) Long.BYTES * rows.length);
            Column column = Materializer.column(stored.rows(), value);
            return value instanceof Constant
                    ? column
                    : column.take(rows, resources().statement());
        });
    }

    /** Whether a field can be had by position without further work. */
    boolean hasGathered(int field) {
        return stored.column(field) instanceof Constant || gathered.containsKey(stored.column(field));
    }

    /** A pipeline over columns that are by position. */
    Pipeline scan() {
        return Pipeline.over(rows.length, resources());
    }

    /** The longs of an expression over columns that are by position, with {@code whenNull} for NULL. */
    long[] orElse(Expression value, long whenNull) {
        Constant filler = Constant.of(value.domain().type(), value.domain().codec(), whenNull);
        return Materializer.column(scan(), Choice.coalesce(value, filler)).values();
    }

    /** Fills an array by position, on all threads. */
    void setAll(int[] byPosition, IntUnaryOperator value) {
        resources().statement().forRanges(byPosition.length, (from, to) -> {
            for (int position = from; position < to; position++) {
                byPosition[position] = value.applyAsInt(position);
            }
        });
    }

    /** For a loop over positions, which it slows down only now and then. */
    void checkCancelled(int position) {
        if (position % POSITIONS_PER_CHECK == 0) {
            resources().statement().checkCancelled();
        }
    }

    /** Values by position, put back in the order of the stored rows. */
    Column unsort(Column byPosition) {
        resources().memory().reserve((long) Long.BYTES * rows.length);
        long[] values = new long[rows.length];
        boolean[] nulls = byPosition.nulls() == null ? null : new boolean[rows.length];
        resources().statement().forRanges(rows.length, (from, to) -> {
            for (int position = from; position < to; position++) {
                values[rows[position]] = byPosition.values()[position];
            }
            for (int position = from; nulls != null && position < to; position++) {
                nulls[rows[position]] = byPosition.isNull(position);
            }
        });
        return new Column(byPosition.domain(), values, nulls);
    }

    int partitionStart(int position) {
        return partitionStarts[partitionOf[position]];
    }

    int partitionEnd(int position) {
        return partitionStarts[partitionOf[position] + 1];
    }

    int peerGroup(int position) {
        return peerGroupOf[position];
    }

    /** The first position of a group of peers; for a number outside all groups, the nearer end of the rows. */
    int peerGroupStart(long group) {
        return peerGroupStarts[(int) Math.max(0, Math.min(group, peerGroupStarts.length - 1))];
    }

    int peersStart(int position) {
        return peerGroupStarts[peerGroupOf[position]];
    }

    int peersEnd(int position) {
        return peerGroupStarts[peerGroupOf[position] + 1];
    }
}
