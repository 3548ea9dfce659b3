package dev.biengine.accelerator.storage.load;

import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.storage.chunk.Draft;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Summary;
import dev.biengine.accelerator.storage.segment.Usage;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Decides, for one load, which chunks enter the cache. They take free room and that of chunks which are less useful, but
 * never each other's, so a working set that is too large keeps the same part resident from query to query. Thread-safe.
 */
public final class Admission implements AutoCloseable {
    private final Reservation reservation;
    private final Function<Usage, Reclaimer> displacing;
    /** Held, since a dictionary must outlast the load even if all of its chunks are evicted meanwhile. */
    private final Set<Format> formats = ConcurrentHashMap.newKeySet();

    private volatile boolean foundNoRoom;
    private volatile boolean stored;

    /** {@code displacing} evicts only what gives way to a chunk that is used like this. */
    public Admission(Reservation reservation, Function<Usage, Reclaimer> displacing) {
        this.reservation = reservation;
        this.displacing = displacing;
    }

    /** Gives a cell its rows as a chunk if there is room, and else their summary. */
    public void offer(Cell cell, ColumnBuffer rows, int from, int to) {
        Draft draft = rows.draft(from, to);
        // One chunk of each column always gets in, which keeps its dictionary and the manifest for the next query.
        Block block = hold(rows.format())
                ? reservation.tryAllocate(draft.bytes())
                : reservation.tryAllocate(draft.bytes(), reclaimerFor(cell.usage()));
        if (block == null) {
            foundNoRoom = true;
            cell.summarize(Summary.of(draft, rows.format()));
        } else {
            stored = true;
            cell.store(new StoredChunk(draft.writer().apply(block), rows.format()));
        }
    }

    /** Whether any chunk has entered the cache. */
    public boolean hasStored() {
        return stored;
    }

    /** Whether chunks of this size would get in now. */
    boolean hasRoom(long bytes, Usage usage) {
        if (reservation.tryMakeRoom(bytes, reclaimerFor(usage))) {
            return true;
        }
        foundNoRoom = true;
        return false;
    }

    /** Lets go of the formats. A load that starts again may go on using this. */
    @Override
    public void close() {
        formats.forEach(Format::close);
        formats.clear();
        foundNoRoom = false;
    }

    private boolean hold(Format format) {
        boolean added = formats.add(format);
        if (added) {
            format.retain();
        }
        return added;
    }

    private Reclaimer reclaimerFor(Usage usage) {
        return foundNoRoom ? Reclaimer.NONE : displacing.apply(usage);
    }
}
