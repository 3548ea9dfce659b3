package dev.biengine.accelerator.window;

import java.util.function.IntConsumer;
import java.util.function.LongBinaryOperator;

/** Combines any range of longs in logarithmic time. The operator is associative, and is applied in the longs' order. */
final class SegmentTree {
    private final long[] nodes;
    private final int size;
    private final long neutral;
    private final LongBinaryOperator operator;

    SegmentTree(long[] leaves, long neutral, LongBinaryOperator operator) {
        this.neutral = neutral;
        this.operator = operator;
        size = leaves.length;
        nodes = new long[2 * size];
        System.arraycopy(leaves, 0, nodes, size, size);
        for (int node = size - 1; node > 0; node--) {
            nodes[node] = operator.applyAsLong(nodes[2 * node], nodes[2 * node + 1]);
        }
    }

    /** Combines the ranges whose starts and ends are the first {@code count} bounds. */
    long combine(int[] bounds, int count) {
        long result = neutral;
        for (int i = 0; i < count; i += 2) {
            result = operator.applyAsLong(result, combine(bounds[i], bounds[i + 1]));
        }
        return result;
    }

    private long combine(int from, int to) {
        long left = neutral;
        long right = neutral;
        for (int low = from + size, high = to + size; low < high; low >>= 1, high >>= 1) {
            if ((low & 1) == 1) {
                left = operator.applyAsLong(left, nodes[low++]);
            }
            if ((high & 1) == 1) {
                right = operator.applyAsLong(nodes[--high], right);
            }
        }
        return operator.applyAsLong(left, right);
    }

    /** Visits, in no particular order, the nodes that cover some ranges in a tree of this layout with so many leaves. */
    static void forEachNode(int size, int[] bounds, int count, IntConsumer visitor) {
        for (int i = 0; i < count; i += 2) {
            for (int low = bounds[i] + size, high = bounds[i + 1] + size; low < high; low >>= 1, high >>= 1) {
                if ((low & 1) == 1) {
                    visitor.accept(low++);
                }
                if ((high & 1) == 1) {
                    visitor.accept(--high);
                }
            }
        }
    }
}
