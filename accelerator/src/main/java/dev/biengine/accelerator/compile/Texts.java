package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Kernels for the common functions of strings. Like the host's code, they run once per dictionary entry if that pays. */
final class Texts {
    /** An entry's length costs about this many times less than a row's in the host. */
    private static final int ENTRIES_PER_ROW = 16;

    private static final int TESTED_ENTRIES_PER_ROW = 2;

    private record Mapping(ValueType from, ValueType to, UnaryOperator<String> function) implements HostFunction {
        @Override
        public @Nullable Object apply(@Nullable Object[] arguments) {
            Object text = arguments[0];
            return text == null ? null : to.fromText(function.apply(from.toText(text)));
        }
    }

    private Texts() {}

    /** Reads the lengths off the dictionary, without making any string. */
    static @Nullable Expression length(ValueType type, Expression text, Pipeline rows) {
        TextEntries entries = TextEntries.of(text.domain(), rows, ENTRIES_PER_ROW);
        if (entries == null || text.domain().type().kind() != Kind.TEXT) {
            return null;
        }
        rows.resources().memory().reserve((long) Long.BYTES * entries.count());
        long[] lengths = new long[entries.count()];
        entries.forEachRun(rows, (run, first) -> {
            int[] offsets = run.offsets();
            for (int i = 0; i < run.size(); i++) {
                lengths[first + i] = (long) offsets[i + 1] - offsets[i];
            }
        });
        return new Gather(text, entries.firstCode(), Column.of(type, Codec.WHOLE, lengths, null));
    }

    /** With a start from one and a length from zero that are constant. */
    static @Nullable Expression substring(ValueType type, List<Expression> operands, Site site) {
        long start = wholeNumber(operands.get(1));
        long length = operands.size() > 2 ? wholeNumber(operands.get(2)) : Integer.MAX_VALUE - start;
        if (start < 1 || length < 0 || start + length > Integer.MAX_VALUE) {
            return null;
        }
        int from = (int) start - 1;
        int to = from + (int) length;
        return map(
                type,
                operands.get(0),
                text -> text.substring(Math.min(from, text.length()), Math.min(to, text.length())),
                site);
    }

    static @Nullable Expression map(ValueType type, Expression text, UnaryOperator<String> function, Site site) {
        ValueType from = text.domain().type();
        return from.kind() == Kind.TEXT ? site.call(type, new Mapping(from, type, function), List.of(text)) : null;
    }

    /** The strings that a chain of functions makes on the way to the test never become the host's values. */
    static Expression test(Expression text, Predicate<String> test, Site site) {
        if (text instanceof HostCall call
                && call.function() instanceof Mapping mapping
                && mapping.from().isPlainText()) {
            return test(
                    call.operands().get(0),
                    input -> test.test(mapping.function().apply(input)),
                    site);
        }
        TextEntries entries = TextEntries.of(text.domain(), site.pipeline(), TESTED_ENTRIES_PER_ROW);
        if (entries != null) {
            return entries.matching(text, site.pipeline(), (run, firstBit, bits) -> {
                for (int i = 0, bit = firstBit; i < run.size(); i++, bit++) {
                    bits[bit >>> 6] |= test.test(run.characters().substring(run.offsets()[i], run.offsets()[i + 1]))
                            ? 1L << bit
                            : 0;
                }
            });
        }
        ValueType type = text.domain().type();
        HostFunction holds =
                arguments -> arguments[0] == null ? null : (Object) (test.test(type.toText(arguments[0])) ? 1L : 0L);
        return site.call(BuiltInType.BOOLEAN, holds, List.of(text));
    }

    /** Negative unless the operand is a constant from zero that an int holds. */
    private static long wholeNumber(Expression operand) {
        return operand instanceof Constant constant
                        && !constant.isNull()
                        && operand.domain().type().kind() == Kind.INTEGER
                        && constant.encoded() <= Integer.MAX_VALUE
                ? constant.encoded()
                : -1;
    }
}
