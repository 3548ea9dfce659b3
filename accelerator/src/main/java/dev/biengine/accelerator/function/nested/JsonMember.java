package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Kind;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A member of a JSON object; NULL if there is none. */
public record JsonMember(String name) implements ScalarFunction {
    @Override
    public boolean isRemembered() {
        return true;
    }

    @Override
    public Expression compile(Call call) {
        // Only a name that JSON writes as it is.
        Call.require(call.kind(0) == Kind.JSON && name.matches("[ !#-&(-\\[\\]-~\\u00A0-\\uD7FF]*"));
        byte[] quoted = ('"' + name + '"').getBytes(StandardCharsets.UTF_8);
        byte[] padded = Words.padded(quoted);
        return call.forEachRow(call.bytes(), List.of(ByteValues.of(call.operand(0))), (row, object) -> {
            long member = JsonScanner.member(row.bytes(), object, padded, quoted.length);
            return member == JsonScanner.ABSENT ? row.toNull() : member;
        });
    }
}
