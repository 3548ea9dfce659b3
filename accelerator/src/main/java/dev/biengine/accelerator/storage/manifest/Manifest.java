package dev.biengine.accelerator.storage.manifest;

import dev.biengine.accelerator.storage.source.RowTree;
import java.util.BitSet;

/**
 * The pages of a table as one reader saw them. Another reader sees the same rows under a page if its tree holds that
 * very page, and the two agree on every writer that has uncommitted entries there.
 */
public final class Manifest {
    private final PageNode root;
    private final BitSet seenWriters = new BitSet(0);

    public Manifest(PageNode root, RowTree tree) {
        this.root = root;
        BitSet writers = root.writers();
        if (writers != null) {
            writers.stream().filter(tree::sees).forEach(seenWriters::set);
        }
    }

    public PageNode root() {
        return root;
    }

    /** Whether any entry is uncommitted. */
    public boolean hasWriters() {
        return root.writers() != null;
    }

    /** Whether the tree has just these pages and shows just these rows. */
    public boolean describes(RowTree tree) {
        return root.is(tree.root(), tree) && looksTheSame(root, tree);
    }

    boolean looksTheSame(PageNode node, RowTree tree) {
        BitSet writers = node.writers();
        return writers == null || writers.stream().allMatch(writer -> seenWriters.get(writer) == tree.sees(writer));
    }
}
