package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Changes a text's case, in the default locale. */
public enum LetterCase implements ScalarFunction {
    UPPER,
    LOWER;

    /** The languages whose rules for the letter I are their own. */
    private static final Set<String> IRREGULAR = Set.of("tr", "az", "lt");

    private final class Kernel implements RowFunction {
        private final Locale locale = Locale.getDefault();
        private final boolean regular = !IRREGULAR.contains(locale.getLanguage());
        private final AsciiCase ascii = new AsciiCase(LetterCase.this == UPPER ? 'a' : 'A');

        @Override
        public void startBatch(Arena arena, long[] firsts, boolean[] skipped, int count) {
            ascii.startBatch(arena, firsts, skipped, count);
        }

        @Override
        public long apply(Row row, long span) {
            long changed = regular ? ascii.of(row.arena(), span) : -1;
            if (changed >= 0) {
                return changed;
            }
            String text = Cesu8.decode(row.arena(), span);
            return row.arena()
                    .add(Cesu8.encode(LetterCase.this == UPPER ? text.toUpperCase(locale) : text.toLowerCase(locale)));
        }
    }

    @Override
    public Expression compile(Call call) {
        return call.forEachRow(new RowCall.Kernel(call.bytes(), true, Kernel::new), List.of(call.text(0)));
    }
}
