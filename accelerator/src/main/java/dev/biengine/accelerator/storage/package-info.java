/** The column cache: encoded, immutable chunks of the host's tables, valid for one statement's snapshot. */
@NullMarked
package dev.biengine.accelerator.storage;

import org.jspecify.annotations.NullMarked;
