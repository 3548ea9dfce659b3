/** What a statement says, as immutable records. */
@NullMarked
package dev.biengine.parser.statement;

import org.jspecify.annotations.NullMarked;
