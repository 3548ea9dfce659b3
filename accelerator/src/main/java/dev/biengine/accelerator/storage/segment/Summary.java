package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.storage.chunk.Draft;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.value.Codec;

/**
 * What is known of a cell's rows without its chunk: each has a long under this codec, within these bounds.
 *
 * @param bytes about how large the chunk is
 */
public record Summary(Codec codec, Statistics statistics, long bytes) {
    public static Summary of(Draft draft, Format format) {
        return new Summary(format.codec(), draft.statistics(), draft.bytes());
    }

    public static Summary of(ColumnBuffer rows, int from, int to) {
        return of(rows.draft(from, to), rows.format());
    }

    public boolean isIn(Format format) {
        return codec.equals(format.codec());
    }
}
