/** What happened to each statement. */
@NullMarked
package dev.biengine.plugin.job;

import org.jspecify.annotations.NullMarked;
