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
import dev.biengine.accelerator.value.Domain;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions of a text and a pattern. The host compiles the pattern for every row; these keep the last one. */
public enum RegularExpression implements ScalarFunction {
    /** The operator, which has other flags than the functions. Its third operand is unused. */
    REGEXP,
    NOT_REGEXP,
    /** Then perhaps flags. */
    REGEXP_LIKE,
    /** Then the replacement, in Java's form, and perhaps flags. */
    REGEXP_REPLACE,
    /** Then perhaps a position, an occurrence, flags and a group. */
    REGEXP_SUBSTR;

    /** Gives the result's long. The matcher has been reset to the row's text. */
    @FunctionalInterface
    private interface Use {
        long apply(Row row, Matcher matcher);
    }

    @Override
    public boolean isRemembered() {
        return this == REGEXP_REPLACE || this == REGEXP_SUBSTR;
    }

    @Override
    public Expression compile(Call call) {
        return switch (this) {
            case REGEXP, NOT_REGEXP -> {
                Call.require(call.operand(0).domain().type().isPlainText());
                yield kernel(call, call.between(0, 1), 0, (row, matcher) -> matcher.find() == (this == REGEXP) ? 1 : 0);
            }
            case REGEXP_LIKE ->
                kernel(call, call.between(0, 1), flags(call, 2), (row, matcher) -> matcher.find() ? 1 : 0);
            case REGEXP_REPLACE -> {
                Call.require(call.size() <= 4);
                String replacement = call.constantText(2);
                yield kernel(
                        call,
                        call.bytes(),
                        flags(call, 3),
                        (row, matcher) -> row.arena().add(Cesu8.encode(matcher.replaceAll(replacement))));
            }
            case REGEXP_SUBSTR -> substring(call);
        };
    }

    private static Expression substring(Call call) {
        int position = call.size() > 2 ? call.constantInteger(2) : 1;
        int occurrence = call.size() > 3 ? call.constantInteger(3) : 1;
        int group = call.size() > 5 ? call.constantInteger(5) : 0;
        int flags = call.size() > 4 && Constant.isNull(call.operand(4)) ? Pattern.UNICODE_CASE : flags(call, 4);
        return kernel(call, call.bytes(), flags, (row, matcher) -> {
            boolean found = matcher.find(position - 1);
            for (int i = 1; i < occurrence && found; i++) {
                found = matcher.find();
            }
            if (!found || matcher.start(group) < 0) {
                return found ? row.toHost() : row.toNull();
            }
            long text = row.get(0);
            int from = row.arena().skip(Arena.start(text), Arena.end(text), matcher.start(group));
            return Arena.span(from, row.arena().skip(from, Arena.end(text), matcher.end(group) - matcher.start(group)));
        });
    }

    private static int flags(Call call, int index) {
        String letters = call.size() > index ? call.constantText(index) : "";
        Call.require(letters.matches("[icnm]*"));
        return Pattern.UNICODE_CASE
                | (letters.lastIndexOf('i') > letters.lastIndexOf('c') ? Pattern.CASE_INSENSITIVE : 0)
                | (letters.contains("n") ? Pattern.DOTALL : 0)
                | (letters.contains("m") ? Pattern.MULTILINE : 0);
    }

    private static Expression kernel(Call call, Domain result, int flags, Use use) {
        String constant = call.operand(1) instanceof Constant ? call.constantText(1) : null;
        Supplier<RowFunction> forThread = () -> new RowFunction() {
            private @Nullable Matcher matcher;

            @Override
            public long apply(Row row, long text) {
                try {
                    String pattern = constant != null ? constant : Cesu8.decode(row.arena(), row.get(1));
                    if (matcher == null || !pattern.equals(matcher.pattern().pattern())) {
                        matcher = Pattern.compile(pattern, flags).matcher("");
                    }
                    return use.apply(row, matcher.reset(Cesu8.decode(row.arena(), text)));
                } catch (IllegalArgumentException | IndexOutOfBoundsException perhapsAnError) {
                    return row.toHost();
                }
            }
        };
        return call.forEachRow(new RowCall.Kernel(result, true, forThread), List.of(call.text(0), call.text(1)));
    }
}
