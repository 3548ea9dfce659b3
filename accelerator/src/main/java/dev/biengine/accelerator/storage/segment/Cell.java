package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.memory.Shared;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One column of one segment, resident or not. Segments share a cell while a change leaves that column as it was. Its
 * summary and usage outlive its chunk.
 */
public final class Cell extends Shared {

    private final AtomicReference<@Nullable StoredChunk> stored = new AtomicReference<>();
    private final int column;
    private final Usage usage = new Usage();
    private volatile @Nullable Summary summary;
    private volatile boolean superseded;

    Cell(int column) {
        this.column = column;
    }

    int column() {
        return column;
    }

    public Usage usage() {
        return usage;
    }

    public void recordUse(long now) {
        usage.record(now);
        if (superseded) {
            superseded = false;
        }
    }

    /** Takes over a chunk of this cell's rows. */
    public void store(StoredChunk chunk) {
        summary = new Summary(
                chunk.format().codec(),
                chunk.chunk().statistics(),
                chunk.chunk().bytes());
        release(stored.getAndSet(chunk));
    }

    /** Keeps only a summary of this cell's rows. */
    public void summarize(Summary rows) {
        release(stored.getAndSet(null));
        summary = rows;
    }

    /** Null unless the rows are known to have longs in this format. */
    public @Nullable Summary summaryIn(Format format) {
        Summary known = summary;
        return known != null && known.isIn(format) ? known : null;
    }

    public boolean hasSummary() {
        return summary != null;
    }

    /** As {@link #pin}, but null if the chunk is in another format. */
    public @Nullable StoredChunk pinIn(Format format) {
        StoredChunk chunk = pin();
        if (chunk != null && !chunk.isIn(format)) {
            chunk.close();
            return null;
        }
        return chunk;
    }

    /** The chunk, which the caller must close; null if it is not resident. */
    public @Nullable StoredChunk pin() {
        for (StoredChunk chunk = stored.get(); chunk != null; chunk = stored.get()) {
            if (chunk.tryRetain()) {
                return chunk;
            }
        }
        return null;
    }

    public boolean isResident() {
        return stored.get() != null;
    }

    /** What the rows hold; null if that is unknown, or known only as codes of another dictionary than the format's. */
    public @Nullable Domain domain(Format held) {
        Summary known = summary;
        if (known == null || (known.codec() instanceof Codec.Coded && !known.isIn(held))) {
            return null;
        }
        return known.statistics().toDomain(held.type(), known.codec());
    }

    /** Notes that a newer edition of these rows is resident, until these are used again. */
    public void supersede() {
        superseded = true;
    }

    public boolean isSuperseded() {
        return superseded;
    }

    /** Frees the chunk unless somebody is reading it, and returns whether it did. */
    public boolean evict() {
        StoredChunk chunk = stored.get();
        if (chunk != null && chunk.hasOneHolder() && stored.compareAndSet(chunk, null)) {
            chunk.close();
            return true;
        }
        return false;
    }

    @Override
    protected void free() {
        release(stored.getAndSet(null));
    }

    private static void release(@Nullable StoredChunk chunk) {
        if (chunk != null) {
            chunk.close();
        }
    }
}
