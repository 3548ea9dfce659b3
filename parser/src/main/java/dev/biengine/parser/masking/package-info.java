/** A statement as others may read it: without its secrets, or without any literal. */
@NullMarked
package dev.biengine.parser.masking;

import org.jspecify.annotations.NullMarked;
