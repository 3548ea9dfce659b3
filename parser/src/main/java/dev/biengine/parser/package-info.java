/** Reads text that H2 has refused as GoogleSQL: the entry points, and the parsers of BI Engine's own statements. */
@NullMarked
package dev.biengine.parser;

import org.jspecify.annotations.NullMarked;
