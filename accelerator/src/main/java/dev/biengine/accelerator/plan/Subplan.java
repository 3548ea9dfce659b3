package dev.biengine.accelerator.plan;

import org.apache.calcite.rel.RelNode;

/**
 * An optimized plan that runs apart from the plan that uses it: a subquery, or a table that is read more than once.
 *
 * @param number unique within the statement
 */
public record Subplan(int number, RelNode root) {}
