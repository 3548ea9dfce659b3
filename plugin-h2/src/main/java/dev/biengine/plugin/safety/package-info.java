/** The one rule for what may be run, kept or evaluated unasked. Nothing here loads Calcite. */
@NullMarked
package dev.biengine.plugin.safety;

import org.jspecify.annotations.NullMarked;
