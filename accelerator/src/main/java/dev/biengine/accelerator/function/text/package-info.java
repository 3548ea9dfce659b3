/** Functions of text and of binary strings. */
@NullMarked
package dev.biengine.accelerator.function.text;

import org.jspecify.annotations.NullMarked;
