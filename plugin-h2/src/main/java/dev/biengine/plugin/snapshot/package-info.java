/** H2's tables as the column cache reads them: MVStore pages, in a statement's own snapshot. */
@NullMarked
package dev.biengine.plugin.snapshot;

import org.jspecify.annotations.NullMarked;
