/** What EXPLAIN shows: a plan as text, and what each of its operators did. */
@NullMarked
package dev.biengine.accelerator.explain;

import org.jspecify.annotations.NullMarked;
