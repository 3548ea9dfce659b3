/** AUTO's choice between H2 and the accelerator. It reads only H2's bound queries and indexes, and loads no Calcite. */
@NullMarked
package dev.biengine.plugin.choice;

import org.jspecify.annotations.NullMarked;
