package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Summary;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.value.Codec;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Keeps a table's dictionaries in proportion to its rows, by building anew one whose entries are mostly dead. */
public final class DictionaryRenewal {
    private static final long MIN_SLACK = 64;
    /** A renewal visits every row, so it waits for a dead entry in this many rows. */
    private static final int ROWS_PER_SLACK = 32;

    private final Columns table;
    private final Map<Integer, Integer> liveEntries = new HashMap<>();

    public DictionaryRenewal(Columns table) {
        this.table = table;
    }

    /** The caller holds the version, and keeps others from loading it meanwhile. */
    public void run(Version version, StatementContext context) {
        for (int column : version.residentColumns()) {
            try (Format format = table.ladder(column).current()) {
                if (format.codec() instanceof Codec.Coded coded
                        && isMostlyDead(
                                version, column, format, coded.dictionary().size())) {
                    renew(version, column, context);
                }
            }
        }
    }

    private boolean isMostlyDead(Version version, int column, Format format, int size) {
        long slack = MIN_SLACK + version.rowCount() / ROWS_PER_SLACK;
        if (size <= slack + 2L * Math.min(version.rowCount(), liveEntries.getOrDefault(column, 0))) {
            return false;
        }
        int live = countLive(version, column, format);
        boolean mostlyDead = size > slack + 1.5 * live;
        liveEntries.put(column, live);
        return mostlyDead;
    }

    /** Never too few: a segment that is not resident counts for all the codes that it may hold. */
    private static int countLive(Version version, int column, Format format) {
        int elsewhere = 0;
        BitSet live = new BitSet();
        Longs rows = new Longs();
        for (Segment segment : version.segments()) {
            Cell cell = segment.cell(column);
            try (StoredChunk stored = cell.pinIn(format)) {
                rows.truncate(0);
                Summary summary = cell.summaryIn(format);
                if (stored != null) {
                    stored.chunk().appendTo(rows, 0, segment.rowCount());
                } else if (summary != null && summary.statistics().hasValues()) {
                    Statistics codes = summary.statistics();
                    elsewhere += (int) Math.min(segment.rowCount(), codes.max() - codes.min() + 1);
                }
            }
            for (int row = 0; row < rows.size(); row++) {
                if (!rows.nulls()[row]) {
                    live.set((int) rows.values()[row]);
                }
            }
        }
        return live.cardinality() + elsewhere;
    }

    private void renew(Version version, int column, StatementContext context) {
        try (Format renewed = table.ladder(column).restart()) {
            for (Segment segment : version.segments()) {
                context.checkCancelled();
                Cell cell = segment.cell(column);
                try (StoredChunk old = cell.pin()) {
                    if (old != null && !old.isIn(renewed)) {
                        try (ColumnBuffer rows = table.decode(column, old)) {
                            cell.store(table.encode(rows, 0, segment.rowCount()));
                        }
                    }
                }
            }
        }
    }
}
