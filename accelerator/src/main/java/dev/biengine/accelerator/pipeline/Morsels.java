package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.List;

/** Divides a pipeline's scans into pieces of work that are small enough to share out evenly between threads. */
final class Morsels {
    private static final int BATCHES_PER_MORSEL = 32;

    /** Some rows of the branch with this number. */
    record Piece(int branch, Slice rows) {}

    private Morsels() {}

    static List<List<Piece>> of(List<Branch> branches, int batchRows) {
        int target = batchRows * BATCHES_PER_MORSEL;
        List<List<Piece>> morsels = new ArrayList<>();
        List<Piece> current = new ArrayList<>();
        int rows = 0;
        for (int branch = 0; branch < branches.size(); branch++) {
            for (Slice slice : branches.get(branch).scan().slices()) {
                int pieces = Math.max(1, (slice.rowCount() + target / 2) / target);
                int pieceRows = (slice.rowCount() + pieces - 1) / pieces;
                for (int from = slice.from(); from < slice.to(); from += pieceRows) {
                    Slice piece = slice.withRows(from, Math.min(slice.to(), from + pieceRows));
                    current.add(new Piece(branch, piece));
                    rows += piece.rowCount();
                    if (rows >= target / 2) {
                        morsels.add(current);
                        current = new ArrayList<>();
                        rows = 0;
                    }
                }
            }
        }
        if (!current.isEmpty()) {
            morsels.add(current);
        }
        return morsels;
    }
}
