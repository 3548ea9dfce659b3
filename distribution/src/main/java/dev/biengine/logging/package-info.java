/**
 * Connects the jar's private copy of SLF4J to the application's logging. In these sources {@code org.slf4j} is that
 * copy, since the build renames it.
 */
@NullMarked
package dev.biengine.logging;

import org.jspecify.annotations.NullMarked;
