package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE, without a collation: the tested value, the pattern, and the escape character or an empty string. */
public record Like(boolean ignoresCase, boolean negated) implements ScalarFunction {
    @Override
    public Expression compile(Call call) {
        ValueType tested = call.kind(0) == Kind.TEXT
                ? call.operand(0).domain().type()
                : call.site().host().type(Kind.TEXT);
        String escapes = call.constantText(2);
        Call.require(tested.isPlainText() && escapes.length() <= 1);
        int escape = escapes.isEmpty() ? -1 : escapes.charAt(0);
        String constant = call.operand(1) instanceof Constant ? call.constantText(1) : null;
        Call.require(constant == null || parse(constant, escape) != null);
        return call.forEachRow(
                new RowCall.Kernel(
                        call.between(0, 1),
                        true,
                        () -> new Kernel(constant == null ? null : parse(constant, escape), escape)),
                constant == null ? List.of(call.text(0), call.text(1)) : List.of(call.text(0)));
    }

    /** One thread's. */
    private final class Kernel implements RowFunction {
        private final AsciiCase lower = new AsciiCase('A');
        private final @Nullable LikePattern constant;
        private final int escape;

        Kernel(@Nullable LikePattern constant, int escape) {
            this.constant = constant;
            this.escape = escape;
        }

        @Override
        public void startBatch(Arena arena, long[] firsts, boolean[] skipped, int count) {
            if (ignoresCase) {
                lower.startBatch(arena, firsts, skipped, count);
            }
            if (constant != null) {
                constant.startBatch();
            }
        }

        @Override
        public long apply(Row row, long text) {
            Arena arena = row.arena();
            LikePattern pattern = constant != null ? constant : parse(Cesu8.decode(arena, row.get(1)), escape);
            if (pattern == null) {
                // After a pattern that ends in its escape, the host gives NULL for all later rows too.
                throw DeclinedException.unsupported(
                        "A computed LIKE pattern that ends in its escape, or has a letter of more than two forms,");
            }
            long ascii = ignoresCase ? lower.of(arena, text) : text;
            long span = ascii >= 0 ? ascii : fold(arena, text);
            if (span < 0) {
                return row.toHost();
            }
            return pattern.matches(arena, Arena.start(span), Arena.end(span), constant != null && ascii >= 0) != negated
                    ? 1
                    : 0;
        }
    }

    private @Nullable LikePattern parse(String pattern, int escape) {
        if (!ignoresCase) {
            return LikePattern.of(pattern, escape, IntUnaryOperator.identity());
        }
        return pattern.chars().allMatch(character -> isRegular((char) character))
                ? LikePattern.of(pattern, escape, Character::toLowerCase)
                : null;
    }

    /** Each character in lower case; negative unless all are regular. */
    private static long fold(Arena arena, long text) {

        byte[] bytes = arena.room((long) Arena.length(text) * Cesu8.MAX_BYTES_PER_CHARACTER);
        int end = arena.size();
        for (int at = Arena.start(text); at < Arena.end(text); at += Cesu8.width(bytes[at])) {
            char character = Cesu8.get(bytes, at);
            if (!isRegular(character)) {
                return -1;
            }
            end = Cesu8.put(bytes, end, Character.toLowerCase(character));
        }
        return arena.commit(end);
    }

    /** Whether it is one of at most two forms of a letter. The host's ways of ignoring case disagree on the others. */
    private static boolean isRegular(char character) {
        char lower = Character.toLowerCase(character);
        char upper = Character.toUpperCase(character);
        boolean mayHaveCase = character == '\uD801'
                || character == '\uD803'
                || character == '\uD806'
                || character == '\uD81B'
                || character == '\uD83A';
        return (character == lower || character == upper)
                && Character.toUpperCase(lower) == upper
                && Character.toLowerCase(upper) == lower
                && !mayHaveCase;
    }
}
