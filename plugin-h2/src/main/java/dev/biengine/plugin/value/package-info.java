/** H2's types and values, as the accelerator sees them. */
@NullMarked
package dev.biengine.plugin.value;

import org.jspecify.annotations.NullMarked;
