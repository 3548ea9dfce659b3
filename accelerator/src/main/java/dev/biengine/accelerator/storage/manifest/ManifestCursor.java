package dev.biengine.accelerator.storage.manifest;

import dev.biengine.accelerator.storage.source.RowTree;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Moves through an old manifest in step with a walk of another tree, and finds the pages that they have in common. */
public final class ManifestCursor {
    private final @Nullable Manifest manifest;
    private final RowTree tree;
    private final Deque<PageNode> ahead = new ArrayDeque<>();
    private int row;

    public ManifestCursor(@Nullable Manifest manifest, RowTree tree) {
        this.manifest = manifest;
        this.tree = tree;
        if (manifest != null) {
            ahead.push(manifest.root());
        }
    }

    /** How many of the old rows lie behind the cursor. */
    public int row() {
        return row;
    }

    /** Passes the leaves that start before a key. */
    public void skipBefore(long key) {
        while (!ahead.isEmpty() && ahead.element().firstKey() < key) {
            if (ahead.element().lastLeafKey() >= key) {
                descend();
            } else {
                pass();
            }
        }
    }

    /** Passes and returns the node that starts at the cursor and shows the same rows as this child, if any does. */
    public @Nullable PageNode take(Object branch, int index) {
        if (manifest == null) {
            return null;
        }
        long position = tree.childPosition(branch, index);
        Object unsaved = position == RowTree.UNSAVED ? tree.child(branch, index) : null;
        int depth = 0;
        for (PageNode node = ahead.peek(); node != null; node = firstChild(node), depth++) {
            boolean same = unsaved == null ? node.isAt(position, tree) : node.is(unsaved, tree);
            if (same && manifest.looksTheSame(node, tree)) {
                for (int level = 0; level < depth; level++) {
                    descend();
                }
                pass();
                return node;
            }
        }
        return null;
    }

    private void pass() {
        row += ahead.pop().rowCount();
    }

    private void descend() {
        BranchNode branch = (BranchNode) ahead.pop();
        for (int i = branch.childCount() - 1; i >= 0; i--) {
            ahead.push(branch.child(i));
        }
    }

    private static @Nullable PageNode firstChild(PageNode node) {
        return node instanceof BranchNode branch ? branch.child(0) : null;
    }
}
