/** The logical plan, held in Calcite's relational algebra with operators of our own, and the rules that rewrite it. */
@NullMarked
package dev.biengine.accelerator.plan;

import org.jspecify.annotations.NullMarked;
