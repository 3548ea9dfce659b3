package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.storage.memory.Shared;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Consecutive rows of a table, at least one. The rows never change; their columns come and go. */
public final class Segment extends Shared {
    private static final AtomicLong NUMBERS = new AtomicLong();

    private final Edition.Piece piece;
    private final Map<Integer, Cell> cells = new ConcurrentHashMap<>();

    public Segment(int rowCount) {
        piece = new Edition.Piece(NUMBERS.incrementAndGet(), rowCount);
    }

    public int rowCount() {
        return piece.rowCount();
    }

    Edition.Piece piece() {
        return piece;
    }

    /** Only for a holder of this segment. */
    public Cell cell(int column) {
        return cells.computeIfAbsent(column, Cell::new);
    }

    /** Gives a new segment a cell of an old one that has the same values. */
    public void share(int column, Cell cell) {
        cell.retain();
        cells.put(column, cell);
    }

    public Collection<Cell> cells() {
        return cells.values();
    }

    public boolean isResident(int column) {
        Cell cell = cells.get(column);
        return cell != null && cell.isResident();
    }

    public IntStream residentColumns() {
        return cells.keySet().stream().mapToInt(Integer::intValue).filter(this::isResident);
    }

    @Override
    protected void free() {
        cells.values().forEach(Cell::close);
    }
}
