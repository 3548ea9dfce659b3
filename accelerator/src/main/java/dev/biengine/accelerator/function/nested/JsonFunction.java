package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Kind;
import java.util.List;

/** The other functions of JSON. */
public enum JsonFunction implements ScalarFunction {
    /** An array, and the number of an element. */
    ELEMENT,
    CARDINALITY,
    /** Text that holds JSON, which the host parses. */
    FORMAT;

    @Override
    public boolean isRemembered() {
        return this != CARDINALITY;
    }

    @Override
    public Expression compile(Call call) {
        Call.require(this != FORMAT && call.kind(0) == Kind.JSON);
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

    private static long orNull(Row row, long found) {
        return found == JsonScanner.ABSENT ? row.toNull() : found;
    }
}
