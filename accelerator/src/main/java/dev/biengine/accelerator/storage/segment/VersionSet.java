package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.Softly;
import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a table that are kept: the latest committed one, and those of a few private readers, so that neither
 * kind of reader undoes the other's refresh. A method that returns a version gives the caller a hold on it.
 */
public final class VersionSet {
    private static final int MAX_VERSIONS = 4;
    /** About what the objects of a segment and of a few of its cells take. */
    private static final int SEGMENT_BYTES = 256;

    /** The segments are named apart, since they must be closed even if the JVM drops the version with its manifest. */
    private record Kept(
            Softly<Version> version,
            List<Segment> segments,
            RowTree.@Nullable PrivateReader reader,
            HeapCharge charge) {}

    private final Columns table;
    /** The newest is first. */
    private final List<Kept> kept = new ArrayList<>();

    private boolean closed;

    public VersionSet(Columns table) {
        this.table = table;
    }

    /** The version that has just this tree's rows. */
    public synchronized @Nullable Version describing(RowTree tree) {
        return retained((version, itsReader) -> version.manifest().describes(tree));
    }

    /** The version that is likely to differ least from what this reader sees. */
    public synchronized @Nullable Version closestTo(RowTree.@Nullable PrivateReader reader) {
        Version own = retained((version, itsReader) -> Objects.equals(itsReader, reader));
        Version latest = own != null ? own : retained((version, itsReader) -> itsReader == null);
        return latest != null ? latest : retained((version, itsReader) -> true);
    }

    /**
     * Keeps a version in place of its reader's last, or of all others. One thread at a time may call this.
     *
     * @throws ReservationFullException if its manifest does not fit
     */
    public void keep(Version version, RowTree.@Nullable PrivateReader reader, boolean replaceAll) {
        Kept added;
        synchronized (this) {
            if (closed) {
                return;
            }
            version.retain();
            added = new Kept(
                    table.reservation().softly(version, this::forgetDropped),
                    version.segments(),
                    reader,
                    new HeapCharge(table.reservation()));
            for (Kept old : List.copyOf(kept)) {
                if (replaceAll || Objects.equals(old.reader(), reader)) {
                    added.charge().takeFrom(old.charge());
                    remove(old);
                }
            }
            if (kept.size() == MAX_VERSIONS) {
                Kept oldest = kept.get(MAX_VERSIONS - 1);
                remove(oldest.reader() != null ? oldest : kept.get(MAX_VERSIONS - 2));
            }
            kept.add(0, added);
        }
        charge(added, version);
    }

    public synchronized void forget(RowTree.@Nullable PrivateReader reader) {
        removeIf(entry -> Objects.equals(entry.reader(), reader));
    }

    /** Forgets the versions of transactions that have ended, except one that is all there is to refresh from. */
    public synchronized void forgetEndedReaders() {
        removeIf(entry ->
                kept.size() > 1 && entry.reader() != null && entry.reader().hasEnded());
    }

    public synchronized void clear() {
        removeIf(entry -> true);
    }

    /** From now on, nothing is kept. */
    public synchronized void close() {
        closed = true;
        clear();
    }

    public synchronized boolean isEmpty() {
        return kept.isEmpty();
    }

    /** Not held, and so good only for eviction. */
    public synchronized List<Cell> cells() {
        List<Cell> cells = new ArrayList<>();
        kept.forEach(entry -> entry.segments().forEach(segment -> cells.addAll(segment.cells())));
        return cells;
    }

    /** Outside the lock, since making room takes the locks of other tables. */
    private void charge(Kept added, Version version) {
        boolean charged = false;
        try {
            added.charge()
                    .resize(version.manifest().root().bytes()
                            + (long) version.segments().size() * SEGMENT_BYTES);
            charged = true;
        } finally {
            synchronized (this) {
                if (!kept.contains(added)) {
                    added.charge().close();
                } else if (!charged) {
                    remove(added);
                }
            }
        }
    }

    private @Nullable Version retained(BiPredicate<Version, RowTree.@Nullable PrivateReader> test) {
        forgetDropped();
        for (Kept entry : kept) {
            Version version = entry.version().get();
            if (version != null && test.test(version, entry.reader())) {
                version.retain();
                return version;
            }
        }
        return null;
    }

    private synchronized void forgetDropped() {
        for (int i = kept.size() - 1; i >= 0; i--) {
            Kept entry = kept.get(i);
            if (entry.version().get() == null) {
                entry.segments()
                        .forEach(segment -> segment.cells().forEach(cell -> table.noteEviction(cell, Limit.HEAP)));
                remove(entry);
            }
        }
    }

    private void removeIf(Predicate<Kept> test) {
        for (Kept entry : List.copyOf(kept)) {
            if (test.test(entry)) {
                remove(entry);
            }
        }
    }

    private void remove(Kept entry) {
        kept.remove(entry);
        Version version = entry.version().get();
        entry.version().close();
        if (version != null) {
            version.close();
        } else {
            entry.segments().forEach(Segment::close);
        }
        entry.charge().close();
    }
}
