package dev.biengine.accelerator.storage.segment;

import java.util.List;

/**
 * Names the rows of a table without holding them. Equal editions have the same rows, and so have equal pieces; the same
 * rows may come back as another edition.
 *
 * @param pieces one for each segment, in row-key order
 */
public record Edition(List<Piece> pieces) {
    /** The rows of one segment. No other segment of any table ever has its number. */
    public record Piece(long number, int rowCount) {}

    public long rowCount() {
        return pieces.stream().mapToLong(Piece::rowCount).sum();
    }
}
