package dev.biengine.accelerator.function.cast;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.value.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions to and from binary strings. Each method returns null or throws {@link ArithmeticException} if it has no kernel. */
final class BinaryCasts {
    private BinaryCasts() {}

    /** A text becomes UTF-8, an integer its bytes with the highest first, and the others their own bytes. */
    static Expression toBinary(Call call, boolean cuts) {
        Kind from = call.kind(0);
        Call.require(from.isBytes()
                || (from == Kind.INTEGER && call.operand(0).domain().isScaled()));
        int limit = cuts ? (int) Math.min(call.type().precision(), Arena.MAX_BYTES) : Arena.MAX_BYTES;
        if (from == Kind.INTEGER) {
            int bytes = (int) call.operand(0).domain().type().precision() / Byte.SIZE;
            return call.forEachRow(call.bytes(), call.operands(), (row, number) -> {
                Words.putNumber(
                        row.arena().room(Long.BYTES), row.arena().size(), number << (Long.SIZE - Byte.SIZE * bytes));
                return row.arena().commit(row.arena().size() + Math.min(bytes, limit));
            });
        }
        return call.forEachRow(
                call.bytes(),
                List.of(ByteValues.of(call.operand(0))),
                (row, span) -> from == Kind.TEXT && !row.arena().isAlsoUtf8(span)
                        ? row.toHost()
                        : Arena.span(Arena.start(span), Arena.start(span) + Math.min(Arena.length(span), limit)));
    }

    static @Nullable Expression toUuid(Call call) {
        if (call.kind(0) != Kind.BINARY) {
            return call.kind(0) == Kind.UUID ? call.operand(0) : null;
        }
        int width = call.type().layout().width();
        return call.forEachRow(
                call.bytes(),
                List.of(ByteValues.of(call.operand(0))),
                (row, span) -> Arena.length(span) == width ? span : row.toHost());
    }
}
