package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.TextRun;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernel for LIKE with literal pieces between percent signs. It tests a dictionary, many entries at a time. */
final class LikePattern {
    /** A multiple of 64, so that threads never write the same word. */
    private static final int ENTRIES_PER_TASK = 1 << 15;

    /** An entry here costs about this many times less than a row in the host. */
    private static final int ENTRIES_PER_ROW = 8;

    private final String prefix;
    private final Infix[] infixes;
    private final String suffix;

    private LikePattern(String[] pieces) {
        prefix = pieces[0];
        infixes = Arrays.stream(pieces, 1, pieces.length - 1)
                .filter(piece -> !piece.isEmpty())
                .map(Infix::new)
                .toArray(Infix[]::new);
        suffix = pieces[pieces.length - 1];
    }

    /** Null for other patterns, other operands, or few rows. */
    static @Nullable Expression compile(List<Expression> operands, Pipeline rows) {
        Expression tested = operands.get(0);
        Domain domain = tested.domain();
        String pattern = constantText(operands.get(1));
        String escape = constantText(operands.get(2));
        if (!(domain.codec() instanceof Codec.Coded coded)
                || !domain.type().isPlainText()
                || !FunctionTable.isEnumerable(domain)
                || domain.width() > ENTRIES_PER_ROW * rows.estimatedRows()
                || pattern == null
                || escape == null
                || escape.length() > 1
                || (!escape.isEmpty() && pattern.contains(escape))
                || pattern.contains("_")
                || !pattern.contains("%")) {
            return null;
        }
        LikePattern like = new LikePattern(pattern.split("%", -1));
        int first = (int) domain.min();
        int entries = (int) domain.width();
        long[] bits = new long[(entries + Long.SIZE - 1) / Long.SIZE];
        rows.resources().statement().forEach((entries + ENTRIES_PER_TASK - 1) / ENTRIES_PER_TASK, task -> {
            int from = task * ENTRIES_PER_TASK;
            like.test(coded.dictionary(), first, from, Math.min(entries, from + ENTRIES_PER_TASK), bits);
        });
        return MatchTest.of(tested, MatchTest.members(first, bits));
    }

    private static @Nullable String constantText(Expression operand) {
        Object value = operand instanceof Constant constant ? constant.value() : null;
        return value != null && operand.domain().type().kind() == Kind.TEXT
                ? operand.domain().type().toText(value)
                : null;
    }

    private void test(Dictionary dictionary, int firstCode, int from, int to, long[] bits) {
        int[] nextOccurrences = new int[infixes.length];
        for (int bit = from; bit < to; ) {
            TextRun run = dictionary.texts(firstCode + bit, firstCode + to);
            byte[] lowBytes = Infix.lowBytes(infixes.length == 0 ? "" : run.characters());
            Arrays.fill(nextOccurrences, -1);
            for (int i = 0; i < run.size(); i++, bit++) {
                if (matches(run.characters(), lowBytes, run.offsets()[i], run.offsets()[i + 1], nextOccurrences)) {
                    bits[bit >>> 6] |= 1L << bit;
                }
            }
        }
    }

    /** A search may run on into later entries; remembering where it ended spares them theirs. */
    private boolean matches(String characters, byte[] lowBytes, int start, int end, int[] nextOccurrences) {
        int position = start + prefix.length();
        int limit = end - suffix.length();
        if (position > limit || !characters.startsWith(prefix, start) || !characters.startsWith(suffix, limit)) {
            return false;
        }
        for (int i = 0; i < infixes.length; i++) {
            if (nextOccurrences[i] < position) {
                nextOccurrences[i] = infixes[i].next(characters, lowBytes, position);
            }
            position = nextOccurrences[i] + infixes[i].text().length();
            if (position > limit) {
                return false;
            }
        }
        return true;
    }
}
