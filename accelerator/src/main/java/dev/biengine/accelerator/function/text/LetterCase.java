package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Changes a text's case, in the default locale. */
public enum LetterCase implements ScalarFunction {
    UPPER('a'),
    LOWER('A');

    /** The languages whose rules for the letter I are their own. */
    private static final Set<String> IRREGULAR = Set.of("tr", "az", "lt");

    /** What is changed is this letter and the 25 after it. */
    private final char first;

    LetterCase(char first) {
        this.first = first;
    }

    @Override
    public Expression compile(Call call) {
        Locale locale = Locale.getDefault();
        boolean regular = !IRREGULAR.contains(locale.getLanguage());
        return call.forEachRow(call.bytes(), List.of(call.text(0)), (row, span) -> {
            long changed = regular ? ofAscii(row.arena(), span) : -1;
            if (changed >= 0) {
                return changed;
            }
            String text = Cesu8.decode(row.arena(), span);
            return row.arena().add(Cesu8.encode(this == UPPER ? text.toUpperCase(locale) : text.toLowerCase(locale)));
        });
    }

    /** Eight characters at a time. Negative if the text is not ASCII. */
    long ofAscii(Arena arena, long span) {
        int length = Arena.length(span);
        byte[] bytes = arena.room(length);
        int from = Arena.start(span);
        int to = arena.size();
        long fromFirst = Words.ONES * (0x80 - first);
        long afterLast = Words.ONES * (0x80 - first - 26);
        long all = 0;
        for (int i = 0; i < length; i += Long.BYTES) {
            long word =
                    i + Long.BYTES <= length ? Words.get(bytes, from + i) : Words.upTo(bytes, from + i, from + length);
            all |= word;
            Words.put(bytes, to + i, word ^ (((word + fromFirst) & ~(word + afterLast) & Words.HIGH_BITS) >>> 2));
        }
        return (all & Words.HIGH_BITS) == 0 ? arena.commit(to + length) : -1;
    }
}
