package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.List;

/** Divides a source into pieces of work that are small enough to share out evenly between threads. */
final class Morsels {
    private static final int BATCHES_PER_MORSEL = 32;

    private Morsels() {}

    static List<List<Slice>> of(List<Slice> slices, int batchRows) {
        int target = batchRows * BATCHES_PER_MORSEL;
        List<List<Slice>> morsels = new ArrayList<>();
        List<Slice> current = new ArrayList<>();
        int rows = 0;
        for (Slice slice : slices) {
            int pieces = Math.max(1, (slice.rowCount() + target / 2) / target);
            int pieceRows = (slice.rowCount() + pieces - 1) / pieces;
            for (int from = slice.from(); from < slice.to(); from += pieceRows) {
                Slice piece = slice.withRows(from, Math.min(slice.to(), from + pieceRows));
                current.add(piece);
                rows += piece.rowCount();
                if (rows >= target / 2) {
                    morsels.add(current);
                    current = new ArrayList<>();
                    rows = 0;
                }
            }
        }
        if (!current.isEmpty()) {
            morsels.add(current);
        }
        return morsels;
    }
}
