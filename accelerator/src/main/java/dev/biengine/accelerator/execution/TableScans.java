package dev.biengine.accelerator.execution;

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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Loads the tables that one statement reads, and keeps their columns readable until it is closed. */
final class TableScans implements AutoCloseable {
    private final Host host;
    private final Resources resources;
    private final List<TableData> loaded = new ArrayList<>();

    TableScans(Host host, Resources resources) {
        this.host = host;
        this.resources = resources;
    }

    /** Scans some fields. The caller still applies the conditions; here they only spare segments from loading. */
    Flow open(TableInput table, ImmutableBitSet fields, List<RexNode> conditions) {
        int[] columns = fields.asList().stream().mapToInt(table.columns()::get).toArray();
        SegmentPruner pruner = new ComparisonPruner(table, conditions, host).and(DayPruner.of(table, conditions, host));
        TableData data = host.table(table.table()).load(columns, pruner, resources.statement());
        loaded.add(data);
        List<Expression> scanned =
                new ArrayList<>(Collections.nCopies(table.columns().size(), Flow.UNUSED));
        int index = 0;
        for (int field : fields) {
            scanned.set(field, new ScanColumn(data.domain(index), index));
            index++;
        }
        return new Flow(Pipeline.over(data.slices(), resources), scanned);
    }

    /** The size of the opened columns, less the share of the rows that were never scanned. */
    long bytes() {
        return loaded.stream().mapToLong(this::scannedBytes).sum();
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

    List<String> shortfalls() {
        return loaded.stream()
                .map(TableData::shortfall)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public void close() {
        loaded.forEach(TableData::close);
    }
}
