/** H2's bound queries, read as they stand before H2 plans them. Nothing here loads Calcite. */
@NullMarked
package dev.biengine.plugin.bound;

import org.jspecify.annotations.NullMarked;
