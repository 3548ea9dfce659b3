/** What the cache needs from its host: tables as copy-on-write B-trees. */
@NullMarked
package dev.biengine.accelerator.storage.source;

import org.jspecify.annotations.NullMarked;
