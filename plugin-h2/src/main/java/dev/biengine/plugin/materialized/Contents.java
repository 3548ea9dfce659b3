package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.storage.ComputedRows;
import dev.biengine.accelerator.storage.segment.Edition;
import java.util.List;

/**
 * A view's stored rows, and what they were computed from.
 *
 * @param factTable a place in {@code editions}, or -1 if the rows were computed whole
 * @param rowsWhenWhole how many rows there were when all were last computed
 */
record Contents(
        String signature,
        List<Edition> editions,
        int factTable,
        List<Part> parts,
        ComputedRows<Part> rows,
        long rowsWhenWhole) {
    long bytesSaved() {
        return Math.max(0, parts.stream().mapToLong(Part::bytesScanned).sum() - rows.bytes());
    }
}
