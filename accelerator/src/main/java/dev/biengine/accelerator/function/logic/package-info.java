/** Functions that choose among values, or test them against a list. */
@NullMarked
package dev.biengine.accelerator.function.logic;

import org.jspecify.annotations.NullMarked;
