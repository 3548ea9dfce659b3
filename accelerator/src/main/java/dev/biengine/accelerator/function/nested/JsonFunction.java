package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Kind;
import java.util.List;
import java.util.function.Supplier;

/** The other functions of JSON. */
public enum JsonFunction implements ScalarFunction {
    /** An array, and the number of an element. */
    ELEMENT,
    CARDINALITY,
    /** Text that holds JSON. */
    FORMAT,
    /** Whether text holds any JSON. */
    IS_JSON,
    IS_NOT_JSON;

    @Override
    public boolean isRemembered() {
        return this == ELEMENT || this == FORMAT;
    }

    @Override
    public Expression compile(Call call) {
        if (this != ELEMENT && this != CARDINALITY) {
            return read(call);
        }
        Call.require(call.kind(0) == Kind.JSON);
        Expression array = ByteValues.of(call.operand(0));
        return this == ELEMENT
                ? call.forEachRow(
                        call.bytes(),
                        List.of(array, call.integer(1)),
                        (row, span) -> orNull(row, JsonScanner.element(row.bytes(), span, row.get(1))))
                : call.forEachRow(
                        call.between(0, Arena.MAX_BYTES),
                        List.of(array),
                        (row, span) -> orNull(row, JsonScanner.length(row.bytes(), span)));
    }

    private Expression read(Call call) {
        Call.require(call.kind(0) == Kind.TEXT);
        Supplier<RowFunction> forThread = () -> {
            JsonReader reader = new JsonReader();
            return (row, text) -> {
                long json = reader.normalize(row.arena(), text);
                if (json == JsonValues.UNUSUAL) {
                    return row.toHost();
                }
                return this == FORMAT ? json : this == IS_JSON ? 1 : 0;
            };
        };
        return call.forEachRow(
                new RowCall.Kernel(this == FORMAT ? call.bytes() : call.between(0, 1), true, forThread),
                List.of(call.text(0)));
    }

    private static long orNull(Row row, long found) {
        return found == JsonScanner.ABSENT ? row.toNull() : found;
    }
}
