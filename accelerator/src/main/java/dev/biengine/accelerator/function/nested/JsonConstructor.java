package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import java.util.List;
import java.util.stream.IntStream;

/** JSON_ARRAY of values, or JSON_OBJECT of names and values in turn, whose names need not be unique. */
public record JsonConstructor(boolean array, boolean omitsNulls) implements ScalarFunction {
    private static final byte[] NULL = Cesu8.encode("null");

    @Override
    public Expression compile(Call call) {
        int count = call.size();
        List<Expression> inputs = IntStream.range(0, count)
                .mapToObj(i -> array || i % 2 == 1 ? JsonValues.of(call, i) : call.text(i))
                .toList();
        Call.require(count > 0);
        RowFunction construct = (row, first) -> {
            Arena arena = row.arena();
            int start = arena.size();
            arena.add(array ? '[' : '{');
            for (int i = array ? 0 : 1; i < count; i += array ? 1 : 2) {
                // Only JSON's null starts so.
                boolean isNull = row.isNull(i) || arena.array()[Arena.start(row.get(i))] == 'n';
                if (!array && row.isNull(i - 1)) {
                    return row.toHost();
                }
                if (isNull && omitsNulls) {
                    continue;
                }
                if (arena.size() > start + 1) {
                    arena.add(',');
                }
                if (!array) {
                    if (JsonValues.quote(arena, row.get(i - 1)) == JsonValues.UNUSUAL) {
                        return row.toHost();
                    }
                    arena.add(':');
                }
                if (isNull) {
                    arena.add(NULL);
                } else {
                    arena.repeat(row.get(i));
                }
            }
            arena.add(array ? ']' : '}');
            return arena.since(start);
        };
        return call.forEachRow(new RowCall.Kernel(call.bytes(), false, () -> construct), inputs);
    }
}
