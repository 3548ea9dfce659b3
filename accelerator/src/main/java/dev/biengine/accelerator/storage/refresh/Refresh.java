package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.load.Admission;
import dev.biengine.accelerator.storage.load.Readers;
import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the version of a table that a tree shows, from a cached one or from nothing, reading only what differs. */
public final class Refresh {
    private final RowTree tree;
    private final Columns table;
    private final StatementContext context;
    private final RefreshPlan plan;

    /** If it {@link #keepsRows}, the caller must hold {@code base} until {@link #run} has returned. */
    public Refresh(@Nullable Version base, RowTree tree, Columns table, StatementContext context, QueryMemory passing) {
        this.tree = tree;
        this.table = table;
        this.context = context;
        this.plan = new RefreshPlan(base, tree, context, passing);
    }

    public boolean keepsRows() {
        return plan.keepsRows();
    }

    /**
     * Returns the version, for the caller to close. Changed segments have none but the given columns, and new ones that the
     * pruner rules out have only the summaries that do so.
     *
     * @param salvage is lent what has been loaded, as a version that lacks the other rows, if a long load is cancelled
     */
    public Version run(int[] columns, SegmentPruner pruner, Admission admission, Consumer<Version> salvage) {
        List<Rewrite> rewrites = plan.rewrites().stream()
                .map(parts -> new Rewrite(parts, tree, table, context.settings().segmentRows()))
                .toList();
        List<Rewrite> pending =
                rewrites.stream().filter(rewrite -> !rewrite.isDone()).toList();
        try (HeapCharge newPages = new HeapCharge(table.reservation())) {
            newPages.resize(plan.newManifestBytes());
            new Readers(tree, table, context, columns.length, plan.mostRowsToRead())
                    .forEach(
                            pending.size(),
                            (reader, index) -> pending.get(index).run(columns, pruner, reader, admission));
            return finish(rewrites);
        } catch (RuntimeException e) {
            if (!(e instanceof ReservationFullException) && pending.stream().anyMatch(Rewrite::hasLoadedSegment)) {
                try (Version partial = finish(rewrites)) {
                    salvage.accept(partial);
                }
            }
            throw e;
        } finally {
            rewrites.forEach(Rewrite::close);
        }
    }

    private Version finish(List<Rewrite> rewrites) {
        rewrites.forEach(Rewrite::settle);
        List<Segment> segments =
                rewrites.stream().flatMap(rewrite -> rewrite.results().stream()).toList();
        Version version = new Version(plan.finishManifest(), segments);
        segments.forEach(Segment::retain);
        return version;
    }
}
