/** The contents of materialized views: how they are computed, kept current and read in place of their tables. */
@NullMarked
package dev.biengine.plugin.materialized;

import org.jspecify.annotations.NullMarked;
