package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.storage.manifest.Manifest;
import dev.biengine.accelerator.storage.memory.Shared;
import java.util.List;

/** One state of a table: its visible rows in key order, cut into segments, and the pages that they came from. */
public final class Version extends Shared {
    private final Manifest manifest;
    private final List<Segment> segments;
    private final Edition edition;

    /** Takes over one hold on each segment. */
    public Version(Manifest manifest, List<Segment> segments) {
        this.manifest = manifest;
        this.segments = List.copyOf(segments);
        edition = new Edition(segments.stream().map(Segment::piece).toList());
    }

    public Edition edition() {
        return edition;
    }

    public Manifest manifest() {
        return manifest;
    }

    public List<Segment> segments() {
        return segments;
    }

    public int rowCount() {
        return manifest.root().rowCount();
    }

    /** The columns that are resident in any segment. */
    public int[] residentColumns() {
        return segments.stream()
                .flatMapToInt(Segment::residentColumns)
                .distinct()
                .toArray();
    }

    /** How many rows have all of these columns resident. */
    public long residentRows(int[] columns) {
        long rows = 0;
        for (Segment segment : segments) {
            int resident = 0;
            while (resident < columns.length && segment.isResident(columns[resident])) {
                resident++;
            }
            rows += resident == columns.length ? segment.rowCount() : 0;
        }
        return rows;
    }

    @Override
    protected void free() {
        segments.forEach(Segment::close);
    }
}
