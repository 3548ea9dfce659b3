package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import java.util.List;

/**
 * A text, and perhaps the characters to remove in place of spaces.
 *
 * @param several whether the function takes more than one such character
 */
public record Trim(boolean leading, boolean trailing, boolean several) implements ScalarFunction {
    @Override
    public Expression compile(Call call) {
        String characters = call.size() > 1 ? call.constantText(1) : " ";
        Call.require(characters.matches(several ? "\\p{ASCII}+" : "\\p{ASCII}"));
        boolean[] removed = new boolean[1 << Byte.SIZE];
        characters.chars().forEach(character -> removed[character] = true);
        return call.forEachRow(call.bytes(), List.of(call.text(0)), (row, span) -> {
            byte[] bytes = row.bytes();
            int from = Arena.start(span);
            int to = Arena.end(span);
            while (leading && from < to && removed[bytes[from] & 0xFF]) {
                from++;
            }
            while (trailing && from < to && removed[bytes[to - 1] & 0xFF]) {
                to--;
            }
            return Arena.span(from, to);
        });
    }
}
