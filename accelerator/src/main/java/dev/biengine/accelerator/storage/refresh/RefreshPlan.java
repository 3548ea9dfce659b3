package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.manifest.BranchNode;
import dev.biengine.accelerator.storage.manifest.Manifest;
import dev.biengine.accelerator.storage.manifest.ManifestCursor;
import dev.biengine.accelerator.storage.manifest.PageNode;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a tree differs from a cached version. It walks only the branches that differ and reads no leaf, and groups what
 * it finds into independent rewrites: one for each old segment, and more where a segment's worth of rows is new.
 */
final class RefreshPlan {
    /** A branch whose node can be made once its leaves have been read. */
    private record OpenBranch(Object page, PageNode[] children, PageNode[] siblings, int index) {}

    /** Until the manifest is finished, a saved leaf takes a node, and its share of the branch that was read from the file. */
    private static final int PASSING_BYTES_PER_PAGE = 2 * PageNode.BYTES;

    private final RowTree tree;
    private final List<Segment> oldSegments;
    private final QueryMemory passing;
    private final StatementContext context;
    private final int segmentRows;
    private final ManifestCursor cursor;
    private final PageNode[] root = new PageNode[1];
    private final List<OpenBranch> openBranches = new ArrayList<>();
    private final List<List<Part>> rewrites = new ArrayList<>();
    private long newPages;
    private long reservedPages;
    private double mostFreshRows;

    private int segment;
    private int segmentStart;
    private int keptFrom;
    private int keptTo;
    private List<Part> parts = new ArrayList<>();
    private double keptRows;
    private double freshRows;

    RefreshPlan(@Nullable Version base, RowTree tree, StatementContext context, QueryMemory passing) {
        this.passing = passing;
        this.tree = tree;
        this.oldSegments = base == null ? List.of() : base.segments();
        this.context = context;
        this.segmentRows = context.settings().segmentRows();
        this.cursor = new ManifestCursor(base == null ? null : base.manifest(), tree);
        if (tree.isLeaf(tree.root())) {
            addLeaf(null, root, 0, (double) tree.entryCount(tree.root()));
        } else {
            walk(tree.root(), Long.MIN_VALUE, root, 0);
        }
        addKeptRows();
        endRewrite();
    }

    /** The parts of each rewrite, in row order. */
    List<List<Part>> rewrites() {
        return rewrites;
    }

    /** About the most that one rewrite reads. */
    int mostRowsToRead() {
        return (int) Math.ceil(mostFreshRows * 1.004);
    }

    long newManifestBytes() {
        return newPages * (tree.savesPages() ? BranchNode.PACKED_LEAF_BYTES : PageNode.BYTES);
    }

    boolean keepsRows() {
        return rewrites.stream().flatMap(List::stream).anyMatch(Part.Kept.class::isInstance);
    }

    /** The manifest of the kept rows and of the leaves that have been read, of which there must be some. */
    Manifest finishManifest() {
        Set<PageNode> incomplete = new HashSet<>();
        for (OpenBranch branch : openBranches) {
            PageNode[] children =
                    Arrays.stream(branch.children()).filter(Objects::nonNull).toArray(PageNode[]::new);
            boolean whole = children.length == branch.children().length
                    && (incomplete.isEmpty() || Arrays.stream(children).noneMatch(incomplete::contains));
            if (children.length > 0) {
                BranchNode node = new BranchNode(tree, whole ? branch.page() : null, children);
                branch.siblings()[branch.index()] = node;
                if (!whole) {
                    incomplete.add(node);
                }
            }
        }
        return new Manifest(root[0], tree);
    }

    private void walk(Object page, long lowerBound, PageNode[] siblings, int index) {
        context.checkCancelled();
        passing.reserve((newPages - reservedPages) * (tree.savesPages() ? PASSING_BYTES_PER_PAGE : PageNode.BYTES));
        reservedPages = newPages;
        PageNode[] children = new PageNode[tree.childCount(page)];
        double rowsPerLeaf = (double) tree.entryCount(page) / children.length;
        for (int i = 0; i < children.length; i++) {
            long bound = i == 0 ? lowerBound : tree.lowerBound(page, i);
            cursor.skipBefore(bound);
            int oldRow = cursor.row();
            PageNode known = cursor.take(page, i);
            if (known != null) {
                children[i] = known;
                keep(oldRow, cursor.row());
            } else if (tree.isChildLeaf(page, i)) {
                addLeaf(page, children, i, rowsPerLeaf);
            } else {
                walk(tree.child(page, i), bound, children, i);
            }
        }
        newPages++;
        openBranches.add(new OpenBranch(page, children, siblings, index));
    }

    private void keep(int from, int to) {
        if (from != keptTo) {
            addKeptRows();
            keptFrom = from;
        }
        keptTo = to;
    }

    private void addKeptRows() {
        while (keptFrom < keptTo) {
            moveToSegmentOf(keptFrom);
            Segment old = oldSegments.get(segment);
            int to = Math.min(keptTo, segmentStart + old.rowCount());
            parts.add(new Part.Kept(old, keptFrom - segmentStart, to - segmentStart));
            keptRows += to - keptFrom;
            keptFrom = to;
        }
    }

    private void addLeaf(@Nullable Object parent, PageNode[] nodes, int index, double rows) {
        addKeptRows();
        moveToSegmentOf(cursor.row());
        // Stopping short keeps a dense key's 65,536 values in two bytes, although the count is only an estimate.
        if (freshRows + 2 * rows > segmentRows * 0.995) {
            endRewrite();
        }
        int from = index;
        if (!parts.isEmpty()
                && parts.get(parts.size() - 1) instanceof Part.Leaves last
                && last.nodes() == nodes
                && last.to() == index) {
            from = last.from();
            parts.remove(parts.size() - 1);
        }
        parts.add(new Part.Leaves(parent, nodes, from, index + 1));
        freshRows += rows;
        mostFreshRows = Math.max(mostFreshRows, freshRows);
        newPages++;
    }

    private void moveToSegmentOf(int oldRow) {
        while (segment + 1 < oldSegments.size()
                && oldRow >= segmentStart + oldSegments.get(segment).rowCount()) {
            segmentStart += oldSegments.get(segment++).rowCount();
            // What little is left of a changed segment joins the next.
            if (Rewrite.isIdle(parts) || keptRows + freshRows >= segmentRows / 4.0) {
                endRewrite();
            }
        }
    }

    private void endRewrite() {
        if (!parts.isEmpty()) {
            rewrites.add(parts);
            parts = new ArrayList<>();
            keptRows = 0;
            freshRows = 0;
        }
    }
}
