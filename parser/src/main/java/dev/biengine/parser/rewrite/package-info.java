/** Edits the tokens of GoogleSQL's forms into H2's own, with one class for each kind of form. */
@NullMarked
package dev.biengine.parser.rewrite;

import org.jspecify.annotations.NullMarked;
