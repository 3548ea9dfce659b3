package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the version of a table that a tree shows, from a cached one or from nothing, reading only what differs. */
public final class Refresh {
    private final RowTree tree;
    private final Columns table;
    private final StatementContext context;
    private final RefreshPlan plan;

    /** If it {@link #keepsRows}, the caller must hold {@code base} until {@link #run} has returned. */
    public Refresh(@Nullable Version base, RowTree tree, Columns table, StatementContext context) {
        this.tree = tree;
        this.table = table;
        this.context = context;
        this.plan = new RefreshPlan(base, tree, context);
    }

    public boolean keepsRows() {
        return plan.keepsRows();
    }

    /** Returns the version, for the caller to close. Changed segments have none but the given columns. */
    public Version run(int[] columns) {
        List<Rewrite> rewrites = new ArrayList<>();
        List<List<Segment>> segments = new ArrayList<>();
        try (HeapCharge newPages = new HeapCharge(table.reservation())) {
            newPages.resize(plan.newManifestBytes());
            for (List<Part> parts : plan.rewrites()) {
                if (Rewrite.isIdle(parts)) {
                    Segment unchanged = ((Part.Kept) parts.get(0)).segment();
                    unchanged.retain();
                    segments.add(List.of(unchanged));
                } else {
                    Rewrite rewrite =
                            new Rewrite(parts, tree, table, context.settings().segmentRows());
                    rewrites.add(rewrite);
                    segments.add(rewrite.results());
                }
            }
            Forecast forecast = new Forecast(table.reservation(), plan.estimatedNewRows());
            context.forEach(
                    rewrites.size(),
                    context.settings().threads(),
                    () -> new RowReader(tree, table, context),
                    (reader, index) -> rewrites.get(index).run(columns, reader, forecast));
            return new Version(
                    plan.finishManifest(),
                    segments.stream().flatMap(List::stream).toList());
        } catch (RuntimeException | Error e) {
            segments.forEach(made -> made.forEach(Segment::close));
            throw e;
        }
    }
}
