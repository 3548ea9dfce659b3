package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a host function ahead, for every dictionary entry, day or other value that its operands can take. Rows then
 * cost one look-up, and the result has exact bounds.
 */
final class FunctionTable {
    private static final int MAX_ENTRIES = 1 << 26;

    private FunctionTable() {}

    /** Null if there would be more entries than rows, or if the function fails for some entry. */
    static @Nullable Expression tryToBuild(
            ValueType type, HostFunction function, List<Expression> operands, Pipeline rows) {
        if (function.runsUserCode()) {
            return null;
        }
        List<Expression> inputs = operands.stream()
                .filter(operand -> !(operand instanceof Constant))
                .map(FunctionTable::narrowest)
                .distinct()
                .toList();
        if (!inputs.stream().allMatch(input -> input.domain().isEnumerable())) {
            return null;
        }
        PackedKey key = new PackedKey(inputs.stream().map(KeyPart::of).toList());
        if (key.width() > Math.min(MAX_ENTRIES, Math.max(1, rows.estimatedRows()))) {
            return null;
        }
        int entries = (int) key.width();
        List<Expression> enumerated = key.unpack(List.of(new RowNumber(entries)));
        List<Expression> arguments = operands.stream()
                .map(operand -> operand instanceof Constant
                        ? operand
                        : substitute(operand, enumerated.get(inputs.indexOf(narrowest(operand)))))
                .toList();
        boolean makesTexts = type.kind() == Kind.TEXT
                && inputs.stream().anyMatch(input -> input.domain().isScaled());
        HostFunction tabulated = makesTexts ? LimitedTexts.of(function, type, entries) : function;
        Column table = tabulate(
                Pipeline.over(entries, rows.resources()),
                all -> new HostCall(type, Operation.OTHER, tabulated, arguments, Constant.of(true)));
        if (table == null || entries == 1) {
            return table == null ? null : Constant.firstOf(table);
        }
        Domain first = inputs.get(0).domain();
        return inputs.size() == 1 && !first.nullable()
                ? new Gather(inputs.get(0), first.min(), table)
                : new Gather(key.words().get(0), 0, table);
    }

    /**
     * The same for any expression of one text.
     *
     * @param compiler compiles it for a pipeline of the entries, in which nothing is tabulated, and the entry of each row
     */
    static @Nullable Expression tryToBuild(
            Expression text, Pipeline rows, BiFunction<Pipeline, Expression, Expression> compiler) {
        Domain domain = text.domain();
        if (!(domain.codec() instanceof Codec.Coded)
                || !domain.isEnumerable()
                || domain.width() > rows.estimatedRows()) {
            return null;
        }
        PackedKey key = new PackedKey(List.of(KeyPart.of(text)));
        int entries = (int) key.width();
        Expression entry = key.unpack(List.of(new RowNumber(entries))).get(0);
        Column table =
                tabulate(Pipeline.over(entries, rows.resources()).withEstimate(0), all -> compiler.apply(all, entry));
        return table == null ? null : new Gather(key.words().get(0), 0, table);
    }

    private static @Nullable Column tabulate(Pipeline entries, Function<Pipeline, Expression> function) {
        try {
            return Materializer.column(entries, function.apply(entries));
        } catch (DeclinedException failsForSomeEntry) {
            // Perhaps no row that matters holds that entry.
            return null;
        }
    }

    /** A value that was looked up or multiplied is a function of something that may have fewer values. */
    private static Expression narrowest(Expression operand) {
        Expression source = operand.source();
        if (source instanceof Gather || source instanceof Linear) {
            Expression input = source.operands().get(0);
            if (input.domain().width() < operand.domain().width()
                    && input.domain().isEnumerable()) {
                return input;
            }
        }
        return operand;
    }

    private static Expression substitute(Expression operand, Expression input) {
        if (narrowest(operand) == operand) {
            return input;
        }
        Expression derived = operand.source() instanceof Gather gather
                ? new Gather(input, gather.base(), gather.table())
                : ((Linear) operand.source()).appliedTo(input);
        return Retyped.of(derived, operand.domain());
    }
}
