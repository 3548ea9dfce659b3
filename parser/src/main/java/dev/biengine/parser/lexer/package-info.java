/** Cuts a text into statements and tokens, each statement by the lexical rules of its dialect. */
@NullMarked
package dev.biengine.parser.lexer;

import org.jspecify.annotations.NullMarked;
