package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.storage.manifest.PageNode;
import dev.biengine.accelerator.storage.segment.Segment;
import org.jspecify.annotations.Nullable;

/** A stretch of a new version's rows, and where it comes from. */
sealed interface Part {
    /** The rows {@code from} up to {@code to} of an old segment. */
    record Kept(Segment segment, int from, int to) implements Part {
        boolean isWhole() {
            return to - from == segment.rowCount();
        }
    }

    /**
     * Leaves to read: the children {@code from} up to {@code to} of a page, or the root if there is no such page.
     *
     * @param nodes where their descriptions go, at the same indexes
     */
    record Leaves(@Nullable Object parent, PageNode[] nodes, int from, int to) implements Part {}
}
