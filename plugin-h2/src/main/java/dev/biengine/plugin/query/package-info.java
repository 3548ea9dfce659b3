/** The queries that H2's parser allocates, and the choice of the engine that runs them. */
@NullMarked
package dev.biengine.plugin.query;

import org.jspecify.annotations.NullMarked;
