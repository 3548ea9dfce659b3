/** How SQL values are represented as primitive longs, and what the host must tell us about its types. */
@NullMarked
package dev.biengine.accelerator.value;

import org.jspecify.annotations.NullMarked;
