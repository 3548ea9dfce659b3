package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.TextRun;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernel for LIKE with literal pieces between percent signs. It tests a dictionary, many entries at a time. */
final class LikePattern {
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

    /** Null for other patterns or other operands. */
    static @Nullable Expression compile(List<Expression> operands, Site site) {
        Expression tested = operands.get(0);
        Domain domain = tested.domain();
        String pattern = constantText(operands.get(1));
        String escape = constantText(operands.get(2));
        if (!domain.type().isPlainText()
                || pattern == null
                || escape == null
                || escape.length() > 1
                || (!escape.isEmpty() && pattern.contains(escape))
                || pattern.contains("_")
                || !pattern.contains("%")) {
            return null;
        }
        LikePattern like = new LikePattern(pattern.split("%", -1));
        Pipeline rows = site.pipeline();
        TextEntries entries = TextEntries.of(domain, rows, ENTRIES_PER_ROW);
        return entries == null ? Texts.test(tested, like::matches, site) : entries.matching(tested, rows, like::test);
    }

    private static @Nullable String constantText(Expression operand) {
        Object value = operand instanceof Constant constant ? constant.value() : null;
        return value != null && operand.domain().type().kind() == Kind.TEXT
                ? operand.domain().type().toText(value)
                : null;
    }

    private boolean matches(String text) {
        int position = text.startsWith(prefix) ? prefix.length() : -1;
        for (int i = 0; i < infixes.length && position >= 0; i++) {
            int found = text.indexOf(infixes[i].text(), position);
            position = found < 0 ? found : found + infixes[i].text().length();
        }
        return position >= 0 && position <= text.length() - suffix.length() && text.endsWith(suffix);
    }

    private void test(TextRun run, int firstBit, long[] bits) {
        byte[] lowBytes = Infix.lowBytes(infixes.length == 0 ? "" : run.characters());
        int[] nextOccurrences = new int[infixes.length];
        Arrays.fill(nextOccurrences, -1);
        for (int i = 0, bit = firstBit; i < run.size(); i++, bit++) {
            if (matches(run.characters(), lowBytes, run.offsets()[i], run.offsets()[i + 1], nextOccurrences)) {
                bits[bit >>> 6] |= 1L << bit;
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
