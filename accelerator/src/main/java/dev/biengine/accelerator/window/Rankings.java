package dev.biengine.accelerator.window;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import java.util.Objects;

/** The window functions that depend only on a row's place in its partition. */
final class Rankings {
    private Rankings() {}

    static Column compute(Window.Call call, SortedRows rows) {
        Column tiles = call.function() == Window.Function.NTILE
                ? rows.column(call.arguments().get(0))
                : null;
        if (tiles != null
                && rows.size() > 0
                && (tiles.domain().nullable() || tiles.domain().min() < 1)) {
            throw DeclinedException.dataError("a number of tiles that is not positive");
        }
        long[] results = new long[rows.size()];
        for (int position = 0; position < results.length; position++) {
            rows.checkCancelled(position);
            int start = rows.partitionStart(position);
            int size = rows.partitionEnd(position) - start;
            int before = rows.peersStart(position) - start;
            results[position] = switch (call.function()) {
                case ROW_NUMBER -> position - start + 1L;
                case RANK -> before + 1L;
                case DENSE_RANK -> rows.peerGroup(position) - rows.peerGroup(start) + 1L;
                case PERCENT_RANK -> Codec.FloatBits.encode(before == 0 ? 0 : (double) before / (size - 1));
                case CUME_DIST -> Codec.FloatBits.encode((double) (rows.peersEnd(position) - start) / size);
                default ->
                    tile(position - start, size, Objects.requireNonNull(tiles).values()[position]);
            };
        }
        return Column.of(
                call.type(), call.type().kind() == Kind.DOUBLE ? Codec.FLOAT_BITS : Codec.WHOLE, results, null);
    }

    /** Tiles differ by at most one row, and the larger ones come first. */
    private static long tile(int index, int size, long tiles) {
        long smallSize = size / tiles;
        long largeTiles = size % tiles;
        long rowsInLargeTiles = largeTiles * (smallSize + 1);
        return 1
                + (index < rowsInLargeTiles
                        ? index / (smallSize + 1)
                        : largeTiles + (index - rowsInLargeTiles) / smallSize);
    }
}
