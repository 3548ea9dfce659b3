package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that put a new text together. */
public enum TextBuilding implements ScalarFunction {
    /** The operator, of texts or of binary strings, which is NULL if any is. */
    CONCATENATE,
    CONCAT,
    CONCAT_WS,
    REPLACE,
    TRANSLATE,
    INSERT,
    LPAD,
    RPAD,
    REPEAT,
    SPACE,
    CHAR;

    /** Kernels are also tried on counts that no row holds, and those must not make much. */
    private static final int MAX_COUNT = 4096;

    @Override
    public Expression compile(Call call) {
        Domain result = call.bytes();
        return switch (this) {
            case CONCATENATE, CONCAT, CONCAT_WS -> join(call);
            case REPLACE -> {
                boolean replaces = call.size() > 2;
                yield call.forEachRow(
                        result,
                        texts(call),
                        (row, text) -> replace(row.arena(), text, row.get(1), replaces ? row.get(2) : 0));
            }
            case TRANSLATE -> translate(call);
            case INSERT ->
                call.forEachRow(
                        new RowCall.Kernel(result, false, () -> TextBuilding::insert),
                        List.of(call.text(0), call.integer(1), call.integer(2), call.text(3)));
            case LPAD, RPAD -> pad(call);
            case REPEAT ->
                call.forEachRow(result, List.of(call.text(0), count(call, 1)), (row, text) -> {
                    int start = row.arena().size();
                    for (long i = 0; i < row.get(1); i++) {
                        row.arena().repeat(text);
                    }
                    return row.arena().since(start);
                });
            case SPACE ->
                call.forEachRow(result, List.of(count(call, 0)), (row, count) -> fill(row.arena(), ' ', count));
            case CHAR ->
                call.forEachRow(result, List.of(call.integer(0)), (row, code) -> fill(row.arena(), (char) code, 1));
        };
    }

    private static List<Expression> texts(Call call) {
        return IntStream.range(0, call.size()).mapToObj(call::text).toList();
    }

    private static Expression count(Call call, int index) {
        Call.require(call.integer(index).domain().max() <= MAX_COUNT);
        return call.operand(index);
    }

    private Expression join(Call call) {
        boolean binary = call.type().kind() == Kind.BINARY;
        for (int i = 0; this == CONCATENATE && i < call.size(); i++) {
            Call.require(
                    binary
                            ? call.kind(i) == Kind.BINARY
                            : call.type().kind() == Kind.TEXT && call.kind(i) != Kind.OTHER);
        }
        int first = this == CONCAT_WS ? 1 : 0;
        int count = call.size();
        RowFunction join = (row, separator) -> {
            Arena arena = row.arena();
            int start = arena.size();
            boolean separates = false;
            for (int i = first; i < count; i++) {
                if (!row.isNull(i)) {
                    if (separates) {
                        arena.repeat(separator);
                    }
                    separates = first > 0 && !row.isNull(0);
                    arena.repeat(row.get(i));
                }
            }
            return arena.since(start);
        };
        return call.forEachRow(
                new RowCall.Kernel(call.bytes(), this == CONCATENATE, () -> join),
                binary ? call.operands().stream().map(ByteValues::of).toList() : texts(call));
    }

    private static long replace(Arena arena, long text, long sought, long replacement) {
        int start = arena.size();
        int from = Arena.start(text);
        while (Arena.length(sought) > 0) {
            int found = Words.indexOf(
                    arena.array(), from, Arena.end(text), arena.array(), Arena.start(sought), Arena.length(sought));
            if (found == Words.NOT_FOUND) {
                break;
            }
            arena.repeat(from, found);
            arena.repeat(replacement);
            from = found + Arena.length(sought);
        }
        if (from == Arena.start(text)) {
            return text;
        }
        arena.repeat(from, Arena.end(text));
        return arena.since(start);
    }

    private static Expression translate(Call call) {
        String from = call.constantText(1);
        String to = call.constantText(2);
        Call.require(from.length() == to.length() && (from + to).matches("\\p{ASCII}*"));
        byte[] table = new byte[1 << Byte.SIZE];
        for (int code = 0; code < table.length; code++) {
            table[code] = (byte) (from.indexOf(code) < 0 ? code : to.charAt(from.indexOf(code)));
        }
        return call.forEachRow(call.bytes(), List.of(call.text(0)), (row, text) -> {
            byte[] bytes = row.arena().room(Arena.length(text));
            int end = row.arena().size();
            for (int at = Arena.start(text); at < Arena.end(text); at++) {
                bytes[end++] = table[bytes[at] & 0xFF];
            }
            return row.arena().commit(end);
        });
    }

    private static long insert(Row row, long text) {
        if (row.isNull(0)
                || row.isNull(1)
                || row.isNull(2)
                || row.isNull(3)
                || row.get(1) < 1
                || row.get(2) < 1
                || row.get(1) + row.get(2) > Integer.MAX_VALUE
                || Arena.length(row.get(3)) == 0) {
            return row.toHost();
        }
        Arena arena = row.arena();
        int cut = arena.skip(Arena.start(text), Arena.end(text), row.get(1) - 1);
        if (cut == Arena.end(text)) {
            return row.toHost();
        }
        int start = arena.size();
        arena.repeat(Arena.start(text), cut);
        arena.repeat(row.get(3));
        arena.repeat(arena.skip(cut, Arena.end(text), row.get(2)), Arena.end(text));
        return arena.since(start);
    }

    private Expression pad(Call call) {
        String padding = call.size() > 2 ? call.constantText(2) : " ";
        Call.require(padding.length() == 1);
        char filler = padding.charAt(0);
        return call.forEachRow(call.bytes(), List.of(call.text(0), count(call, 1)), (row, text) -> {
            Arena arena = row.arena();
            long missing = row.get(1) - arena.characters(Arena.start(text), Arena.end(text));
            if (missing <= 0) {
                return Arena.span(
                        Arena.start(text), arena.skip(Arena.start(text), Arena.end(text), Math.max(0, row.get(1))));
            }
            int start = arena.size();
            fill(arena, filler, this == LPAD ? missing : 0);
            arena.repeat(text);
            fill(arena, filler, this == RPAD ? missing : 0);
            return arena.since(start);
        });
    }

    private static long fill(Arena arena, char character, long count) {
        byte[] bytes = arena.room(Math.max(0, count) * Cesu8.MAX_BYTES_PER_CHARACTER);
        int end = arena.size();
        for (long i = 0; i < count; i++) {
            end = Cesu8.put(bytes, end, character);
        }
        return arena.commit(end);
    }
}
