/** What the accelerator asks of the database that it runs in. */
@NullMarked
package dev.biengine.accelerator.host;

import org.jspecify.annotations.NullMarked;
