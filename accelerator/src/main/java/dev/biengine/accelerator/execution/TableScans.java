package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.explain.Profile;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.chunk.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Loads the tables that one statement reads, and keeps their columns readable until it is closed. */
final class TableScans implements AutoCloseable {
    private record Scan(TableInput table, TableData data, long startNanos) {}

    private final Host host;
    private final Resources resources;
    private final List<Scan> scans = new ArrayList<>();

    TableScans(Host host, Resources resources) {
        this.host = host;
        this.resources = resources;
    }

    /** Scans some fields. The caller still applies the conditions; here they only spare segments from loading. */
    Flow open(TableInput table, ImmutableBitSet fields, List<RexNode> conditions) {
        int[] columns = fields.asList().stream().mapToInt(table.columns()::get).toArray();
        SegmentPruner pruner = new BoundsPruner(table, conditions, host, resources);
        long start = System.nanoTime();
        TableData data = host.table(table.table()).load(columns, pruner, resources.statement());
        scans.add(new Scan(table, data, start));
        List<Expression> scanned = IntStream.range(0, columns.length)
                .<Expression>mapToObj(index -> new ScanColumn(data.domain(index), index))
                .toList();
        return new Flow(Pipeline.over(data.slices(), resources), scanned)
                .placedAt(fields, table.columns().size());
    }

    /** The size of the opened columns, less the share of the rows that were never scanned. */
    long bytes() {
        return scans.stream().map(Scan::data).mapToLong(this::scannedBytes).sum();
    }

    private long scannedBytes(TableData data) {
        long rows = 0;
        long scanned = 0;
        for (Slice slice : data.slices()) {
            rows += slice.rowCount();
            scanned += resources.scanned().contains(slice) ? slice.rowCount() : 0;
        }
        return scanned == 0 ? 0 : (long) (data.bytes() * ((double) scanned / rows));
    }

    /** Those of the largest scan. */
    long mostRows() {
        return scans.stream()
                .mapToLong(scan ->
                        scan.data().slices().stream().mapToLong(Slice::rowCount).sum())
                .max()
                .orElse(0);
    }

    void report(Profile profile) {
        for (Scan scan : scans) {
            int scanned = 0;
            int loaded = 0;
            int streamed = 0;
            for (Slice slice : scan.data().slices()) {
                scanned += resources.scanned().contains(slice) ? 1 : 0;
                loaded += Arrays.stream(slice.chunks())
                                .anyMatch(chunk -> chunk instanceof Chunk made && made.isNewerThan(scan.startNanos()))
                        ? 1
                        : 0;
                streamed += slice.stream() == null ? 0 : 1;
            }
            profile.scanned(
                    scan.table(),
                    new Profile.Segments(scanned, scan.data().segmentCount() - scanned, loaded, streamed));
        }
    }

    @Override
    public void close() {
        scans.forEach(scan -> scan.data().close());
    }
}
