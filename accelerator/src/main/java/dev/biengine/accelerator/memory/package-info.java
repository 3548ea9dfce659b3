/** The one budget for all of the plugin's memory in the JVM. */
@NullMarked
package dev.biengine.accelerator.memory;

import org.jspecify.annotations.NullMarked;
