/** The result cache, and how to tell that a kept result is still the right one. */
@NullMarked
package dev.biengine.plugin.result;

import org.jspecify.annotations.NullMarked;
