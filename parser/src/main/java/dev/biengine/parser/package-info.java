/** Reads text that H2 has refused as GoogleSQL, and masks the secrets in SQL text. */
@NullMarked
package dev.biengine.parser;

import org.jspecify.annotations.NullMarked;
