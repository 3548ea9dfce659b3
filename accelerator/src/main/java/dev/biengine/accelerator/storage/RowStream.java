package dev.biengine.accelerator.storage;

import java.util.function.Consumer;

/** A segment whose chunks are not held in place, and are found or made when it is scanned. Thread-safe. */
public interface RowStream {
    /** For the {@code index}th requested column. They may be wider than the rows need. */
    Bounds bounds(int index);

    /**
     * Hands over the rows {@code from} up to {@code to} in order, as slices with chunks. Each is valid until {@code
     * pieces} returns, and may number its rows anew.
     */
    void read(int from, int to, Consumer<Slice> pieces);
}
