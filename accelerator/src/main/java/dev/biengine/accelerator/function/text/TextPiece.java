package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Kind;
import java.util.List;

/** Functions that measure a text, search it or take a piece of it. A piece is a span of the same bytes. */
public enum TextPiece implements ScalarFunction {
    CHAR_LENGTH,
    OCTET_LENGTH,
    BIT_LENGTH,
    ASCII,
    /** What is sought, the text, and perhaps where to start. */
    LOCATE,
    LEFT,
    RIGHT,
    /** A text or a binary string, a start, and perhaps a length. */
    SUBSTRING;

    @Override
    public Expression compile(Call call) {
        return switch (this) {
            case CHAR_LENGTH ->
                call.forEachRow(
                        call.between(0, Arena.MAX_BYTES),
                        List.of(plainText(call)),
                        (row, span) -> row.arena().characters(Arena.start(span), Arena.end(span)));
            case OCTET_LENGTH -> octets(call, 1);
            case BIT_LENGTH -> octets(call, Byte.SIZE);
            case ASCII ->
                call.forEachRow(
                        call.between(0, Character.MAX_VALUE),
                        List.of(call.text(0)),
                        (row, span) ->
                                Arena.length(span) == 0 ? row.toNull() : Cesu8.get(row.bytes(), Arena.start(span)));
            case LOCATE ->
                call.forEachRow(
                        call.between(0, Arena.MAX_BYTES + 1),
                        List.of(call.text(1), call.text(0), call.size() > 2 ? call.integer(2) : Constant.of(1)),
                        TextPiece::locate);
            case LEFT ->
                call.forEachRow(
                        call.bytes(),
                        List.of(call.text(0), call.integer(1)),
                        (row, span) -> Arena.span(
                                Arena.start(span),
                                row.arena().skip(Arena.start(span), Arena.end(span), Math.max(0, row.get(1)))));
            case RIGHT ->
                call.forEachRow(
                        call.bytes(),
                        List.of(call.text(0), call.integer(1)),
                        (row, span) -> Arena.span(
                                row.arena().skipBack(Arena.start(span), Arena.end(span), Math.max(0, row.get(1))),
                                Arena.end(span)));
            case SUBSTRING -> substring(call);
        };
    }

    /** A LOB knows its length, and a binary string's is not that of its text. */
    private static Expression plainText(Call call) {
        Call.require(call.kind(0) != Kind.OTHER && call.kind(0) != Kind.BINARY);
        return call.text(0);
    }

    private static Expression octets(Call call, int factor) {
        boolean text = call.kind(0) == Kind.TEXT;
        Call.require(call.kind(0).isBytes());
        return call.forEachRow(
                call.between(0, (long) factor * Arena.MAX_BYTES),
                List.of(ByteValues.of(call.operand(0))),
                (row, span) ->
                        text && !row.arena().isAlsoUtf8(span) ? row.toHost() : (long) factor * Arena.length(span));
    }

    private static long locate(Row row, long text) {
        long sought = row.get(1);
        long start = row.get(2);
        if (start < 0) {
            return row.toHost();
        }
        byte[] bytes = row.bytes();
        int from = row.arena().skip(Arena.start(text), Arena.end(text), Math.max(0, start - 1));
        int found = Words.indexOf(bytes, from, Arena.end(text), bytes, Arena.start(sought), Arena.length(sought));
        return found == Words.NOT_FOUND ? 0 : row.arena().characters(Arena.start(text), found) + 1;
    }

    private static Expression substring(Call call) {
        boolean binary = call.type().kind() == Kind.BINARY;
        Call.require(!binary || call.kind(0) == Kind.BINARY);
        boolean toEnd = call.size() < 3;
        List<Expression> inputs = List.of(
                binary ? ByteValues.of(call.operand(0)) : call.text(0),
                call.integer(1),
                toEnd ? Constant.of(0) : call.integer(2));
        return call.forEachRow(call.bytes(), inputs, (row, span) -> {
            int from = Arena.start(span);
            int to = Arena.end(span);
            long start = row.get(1) == 0 ? 1 : row.get(1);
            if (start < 0) {
                start += 1 + (binary ? to - from : row.arena().characters(from, to));
            }
            long end = start + row.get(2);
            if (end != (int) end) {
                return row.toHost();
            }
            long skipped = Math.max(0, start - 1);
            long count = toEnd ? Integer.MAX_VALUE : Math.max(0, end - 1 - skipped);
            int first =
                    binary ? (int) Math.min(to, from + skipped) : row.arena().skip(from, to, skipped);
            return Arena.span(
                    first,
                    binary ? (int) Math.min(to, first + count) : row.arena().skip(first, to, count));
        });
    }
}
