package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.expression.Unrepresentable;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a function ahead, for every dictionary entry, day or other value that its operands can take. Rows then
 * cost one look-up, and the result has exact bounds.
 */
final class FunctionTable {
    private static final int MAX_ENTRIES = 1 << 26;

    /** More batches' worth of entries take longer to compute than a scan does to find its first rows. */
    private static final int MAX_EAGER_BATCHES = 64;

    private FunctionTable() {}

    /**
     * Null if there would be too many entries beside the rows, or if the function fails for some entry.
     *
     * @param function is given a pipeline of the entries, in which nothing is tabulated, and the operands there
     */
    static @Nullable Expression tryToBuild(
            List<Expression> operands,
            Pipeline rows,
            int rowsPerEntry,
            BiFunction<Pipeline, List<Expression>, Expression> function) {
        List<Expression> inputs = operands.stream()
                .map(FunctionTable::narrowest)
                .filter(operand -> !(operand instanceof Constant))
                .distinct()
                .toList();
        if (!inputs.stream().allMatch(input -> input.domain().isEnumerable())) {
            return null;
        }
        PackedKey key = new PackedKey(inputs.stream().map(KeyPart::of).toList());
        long most = rows.mayStopEarly()
                ? (long) MAX_EAGER_BATCHES * rows.resources().batchRows()
                : MAX_ENTRIES;
        if ((double) key.width() > Math.min((double) most, Math.max(1, rows.estimatedRows() / rowsPerEntry))) {
            return null;
        }
        int count = (int) key.width();
        List<Expression> enumerated = key.unpack(List.of(new RowNumber(count)));
        Pipeline entries = Pipeline.over(count, rows.resources()).withEstimate(0);
        Column table = tabulate(
                entries,
                () -> function.apply(
                        entries,
                        operands.stream()
                                .map(operand -> substitute(operand, inputs, enumerated))
                                .toList()));
        if (table == null || count == 1) {
            return table == null ? null : Constant.firstOf(table);
        }
        Expression first = inputs.get(0);
        Expression test = inputs.size() == 1 ? asTest(first, table, rows) : null;
        if (test != null) {
            return test;
        }
        return inputs.size() == 1 && !first.domain().nullable()
                ? new Gather(first, first.domain().min(), table)
                : new Gather(key.words().get(0), 0, table);
    }

    private static @Nullable Column tabulate(Pipeline entries, Supplier<Expression> function) {
        try {
            return Materializer.column(entries, function.get());
        } catch (DeclinedException | Unrepresentable failsForSomeEntry) {
            // Perhaps no row that matters holds that entry.
            return null;
        }
    }

    /** A bitmap, which a scan can apply, if the table is a condition that is NULL exactly where its coded input is. */
    private static @Nullable Expression asTest(Expression input, Column table, Pipeline rows) {
        int first = input.domain().nullable() ? 1 : 0;
        if (table.domain().type().kind() != Kind.BOOLEAN
                || input.domain().isScaled()
                || table.isNull(0) != (first == 1)) {
            return null;
        }
        rows.resources().memory().reserve(table.size() / Byte.SIZE);
        long[] bits = new long[(table.size() + Long.SIZE - 1) / Long.SIZE];
        for (int row = first; row < table.size(); row++) {
            if (table.isNull(row)) {
                return null;
            }
            bits[(row - first) >>> 6] |= table.values()[row] << (row - first);
        }
        return Retyped.of(
                MatchTest.of(input, Match.ofBits(input.domain().min(), bits)),
                table.domain().type());
    }

    /** A value that was looked up or multiplied is a function of something that may have fewer values. */
    private static Expression narrowest(Expression operand) {
        Expression source = operand.source();
        if (source instanceof ByteValues bytes) {
            return narrowest(bytes.operand());
        }
        if (source instanceof Gather || source instanceof Linear) {
            Expression input = source.operands().get(0);
            if (input.domain().width() < operand.domain().width()
                    && input.domain().isEnumerable()) {
                return input;
            }
        }
        return operand;
    }

    private static Expression substitute(Expression operand, List<Expression> inputs, List<Expression> enumerated) {
        Expression narrowest = narrowest(operand);
        if (narrowest instanceof Constant) {
            return operand;
        }
        Expression input = enumerated.get(inputs.indexOf(narrowest));
        Expression derived;
        if (narrowest == operand) {
            return input;
        } else if (operand.source() instanceof ByteValues bytes) {
            derived = ByteValues.of(substitute(bytes.operand(), inputs, enumerated));
        } else if (operand.source() instanceof Gather gather) {
            derived = new Gather(input, gather.base(), gather.table());
        } else {
            derived = ((Linear) operand.source()).appliedTo(input);
        }
        return Retyped.of(derived, operand.domain());
    }
}
