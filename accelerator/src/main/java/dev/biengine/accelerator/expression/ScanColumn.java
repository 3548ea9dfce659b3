package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.storage.Bounds;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import org.jspecify.annotations.Nullable;

/** A column of the cached table that a pipeline scans. */
public final class ScanColumn extends Expression {
    private final int index;

    public ScanColumn(Domain domain, int index) {
        super(domain);
        this.index = index;
    }

    /** The column's place among a slice's chunks. */
    public int index() {
        return index;
    }

    /** What holds in the segment of the frame's batch; null for values that were stored and are supplied again. */
    public @Nullable Bounds bounds(Frame frame) {
        return frame.isInSegment() ? frame.chunk(index) : null;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        ColumnChunk chunk = frame.chunk(index);
        if (frame.isDense()) {
            chunk.read(frame.firstRow(), frame.count(), out);
        } else {
            chunk.gather(frame.rows(), frame.count(), out);
        }
        Nulls.dropIfEmpty(out, frame.count());
        return out;
    }
}
