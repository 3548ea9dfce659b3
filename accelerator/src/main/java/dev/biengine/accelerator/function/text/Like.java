package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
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
    public @Nullable Expression compile(Call call) {
        ValueType tested = call.kind(0) == Kind.TEXT
                ? call.operand(0).domain().type()
                : call.site().host().type(Kind.TEXT);
        String escapes = call.constantText(2);
        Call.require(tested.isPlainText() && escapes.length() <= 1);
        int escape = escapes.isEmpty() ? -1 : escapes.charAt(0);
        if (call.operand(1) instanceof Constant) {
            LikePattern pattern = parse(call.constantText(1), escape);
            return pattern == null
                    ? null
                    : call.forEachRow(
                            call.between(0, 1), List.of(call.text(0)), (row, text) -> test(row, text, pattern));
        }
        return call.forEachRow(call.between(0, 1), List.of(call.text(0), call.text(1)), (row, text) -> {
            LikePattern pattern = parse(Cesu8.decode(row.arena(), row.get(1)), escape);
            if (pattern == null) {
                // After a pattern that ends in its escape, the host gives NULL for all later rows too.
                throw DeclinedException.unsupported(
                        "A computed LIKE pattern that ends in its escape, or has a letter of more than two forms,");
            }
            return test(row, text, pattern);
        });
    }

    private @Nullable LikePattern parse(String pattern, int escape) {
        if (!ignoresCase) {
            return LikePattern.of(pattern, escape, IntUnaryOperator.identity());
        }
        return pattern.chars().allMatch(character -> isRegular((char) character))
                ? LikePattern.of(pattern, escape, Character::toLowerCase)
                : null;
    }

    private long test(Row row, long text, LikePattern pattern) {
        long span = ignoresCase ? fold(row.arena(), text) : text;
        if (span < 0) {
            return row.toHost();
        }
        return pattern.matches(row.bytes(), Arena.start(span), Arena.end(span)) != negated ? 1 : 0;
    }

    /** Each character in lower case; negative unless all are regular. */
    private static long fold(Arena arena, long text) {
        long ascii = LetterCase.LOWER.ofAscii(arena, text);
        if (ascii >= 0) {
            return ascii;
        }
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
