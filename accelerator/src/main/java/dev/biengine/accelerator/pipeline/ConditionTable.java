package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.expression.Unrepresentable;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns any condition on one scanned column into a bitmap of the column's longs, by evaluating it for each of them.
 * The scan can apply that without decoding, and skip segments by it.
 */
final class ConditionTable {
    /** How many rows must be scanned for each long in the column's domain, for the table to pay. */
    private static final int ROWS_PER_ENTRY = 4;

    private ConditionTable() {}

    /** An equivalent test of the column, or the condition itself if there is none or it would not pay. */
    static Expression of(Expression condition, long rows, Resources resources) {
        ScanColumn column = onlyInput(condition);
        if (column == null || column.domain().width() > rows / ROWS_PER_ENTRY) {
            return condition;
        }
        Domain domain = column.domain();
        Expression truth = TruthTest.of(condition);
        Frame frame = resources.newFrame((double) domain.width());
        try {
            return domain.nullable() && holdsForNull(truth, column, frame)
                    ? condition
                    : MatchTest.of(column, Match.ofBits(domain.min(), tabulate(truth, column, frame)));
        } catch (DeclinedException | Unrepresentable failsForSomeLong) {
            // Perhaps no row that matters holds that long.
            return condition;
        }
    }

    private static @Nullable ScanColumn onlyInput(Expression condition) {
        ScanColumn column = null;
        for (Expression node : ExpressionGraph.closure(List.of(condition))) {
            if (node instanceof ScanColumn scanned && column == null) {
                column = scanned;
            } else if (node.isCostly()
                    || node.domain().isTransient()
                    || (node.operands().isEmpty() && !(node instanceof Constant))) {
                return null;
            }
        }
        return column;
    }

    private static boolean holdsForNull(Expression truth, ScanColumn column, Frame frame) {
        frame.start(0, 1);
        frame.supply(column).writableNulls()[0] = true;
        return frame.get(truth).values()[0] != 0;
    }

    private static long[] tabulate(Expression truth, ScanColumn column, Frame frame) {
        int width = (int) column.domain().width();
        long min = column.domain().min();
        long[] bits = new long[(width + Long.SIZE - 1) / Long.SIZE];
        for (int from = 0; from < width; from += frame.capacity()) {
            int count = Math.min(frame.capacity(), width - from);
            frame.start(from, count);
            Vector input = frame.supply(column);
            input.setNoNulls();
            long[] longs = input.values();
            for (int i = 0; i < count; i++) {
                longs[i] = min + from + i;
            }
            long[] truths = frame.get(truth).values();
            for (int i = 0; i < count; i++) {
                bits[(from + i) >>> 6] |= (truths[i] & 1) << (from + i);
            }
        }
        return bits;
    }
}
