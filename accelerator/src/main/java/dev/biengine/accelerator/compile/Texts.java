package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Kernels for the common functions of strings. Like the host's code, they run once per dictionary entry if that pays. */
final class Texts {
    private static final int ENTRIES_PER_TASK = 1 << 15;

    /** An entry's length costs about this many times less than a row's in the host. */
    private static final int ENTRIES_PER_ROW = 16;

    private Texts() {}

    /** Reads the lengths off the dictionary, without making any string. */
    static @Nullable Expression length(ValueType type, Expression text, Pipeline rows) {
        Domain domain = text.domain();
        if (!(domain.codec() instanceof Codec.Coded coded)
                || domain.type().kind() != Kind.TEXT
                || !FunctionTable.isEnumerable(domain)
                || domain.width() > ENTRIES_PER_ROW * rows.estimatedRows()) {
            return null;
        }
        int first = (int) domain.min();
        rows.resources().memory().reserve(Long.BYTES * domain.width());
        long[] lengths = new long[(int) domain.width()];
        rows.resources().statement().forEach((lengths.length + ENTRIES_PER_TASK - 1) / ENTRIES_PER_TASK, task -> {
            int end = Math.min(lengths.length, (task + 1) * ENTRIES_PER_TASK);
            for (int entry = task * ENTRIES_PER_TASK; entry < end; ) {
                int[] offsets =
                        coded.dictionary().texts(first + entry, first + end).offsets();
                for (int i = 1; i < offsets.length; i++) {
                    lengths[entry++] = (long) offsets[i] - offsets[i - 1];
                }
            }
        });
        return new Gather(text, first, Column.of(type, Codec.WHOLE, lengths, null));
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
        HostFunction mapped =
                arguments -> arguments[0] == null ? null : type.fromText(function.apply(from.toText(arguments[0])));
        return from.kind() == Kind.TEXT ? site.call(type, mapped, List.of(text)) : null;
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
