/** H2 as the accelerator's host: its own expressions and aggregates, called with the accelerator's values. */
@NullMarked
package dev.biengine.plugin.host;

import org.jspecify.annotations.NullMarked;
