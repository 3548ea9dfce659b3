package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;

/** Values as JSON. A method that takes a row's bytes returns {@link #UNUSUAL} for what only the host should write. */
public final class JsonValues {
    static final long UNUSUAL = -1;

    private static final long QUOTES = Words.ONES * '"';
    private static final long BACKSLASHES = Words.ONES * '\\';
    private static final long SPACES = Words.ONES * ' ';

    /** The host writes smaller numbers with an exponent. */
    private static final int MAX_PLAIN_SCALE = 6;

    private JsonValues() {}

    /** The conversion of the one operand. Throws {@link ArithmeticException} if it has no kernel. */
    public static Expression convert(Call call) {
        Kind from = call.kind(0);
        Expression operand = call.operand(0);
        if (from == Kind.JSON) {
            return operand;
        }
        if (from == Kind.INTEGER || from == Kind.DECIMAL) {
            Call.require(Tags.numberOf(operand).domain().isScaled()
                    && MixedScales.scaleOf(operand).domain().max() <= MAX_PLAIN_SCALE);
            return Retyped.of(call.text(0), call.type(), call.bytes().codec());
        }
        boolean iso = from == Kind.TIMESTAMP || from == Kind.ZONED_TIMESTAMP;
        Call.require(iso || from == Kind.TEXT || from == Kind.DATE || from == Kind.TIME || from == Kind.UUID);
        return call.forEachRow(call.bytes(), List.of(call.text(0)), (row, text) -> {
            long quoted = quote(row.arena(), text);
            if (quoted != UNUSUAL && iso) {
                int space = Arena.start(quoted);
                while (row.bytes()[space] != ' ') {
                    space++;
                }
                row.bytes()[space] = 'T';
            }
            return quoted == UNUSUAL ? row.toHost() : quoted;
        });
    }

    /** Any operand of another call as JSON, which is that call's type. */
    static Expression of(Call outer, int index) {
        ValueType type = outer.type();
        Call call = new Call(
                Conversion.CONVERT,
                type,
                outer.site().host().conversionTo(type),
                List.of(outer.operand(index)),
                outer.site());
        return ByteValues.of(call.compile());
    }

    /** Where the first character lies that a string has to escape, or else {@code to}. */
    static int plainEnd(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.get(bytes, at);
            long stops = Words.zeros(word ^ QUOTES)
                    | Words.zeros(word ^ BACKSLASHES)
                    | ((word - SPACES) & ~word & Words.HIGH_BITS);
            if (stops != 0) {
                return Math.min(to, at + Long.numberOfTrailingZeros(stops) / Byte.SIZE);
            }
        }
        return to;
    }

    static long quote(Arena arena, long text) {
        if (plainEnd(arena.array(), Arena.start(text), Arena.end(text)) < Arena.end(text) || !arena.isAlsoUtf8(text)) {
            return UNUSUAL;
        }
        int start = arena.size();
        arena.add('"');
        arena.repeat(text);
        arena.add('"');
        return arena.since(start);
    }
}
