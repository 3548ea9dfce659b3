/** The statements that the patched H2 runs: ours, and its own with a job around them. */
@NullMarked
package dev.biengine.plugin.command;

import org.jspecify.annotations.NullMarked;
