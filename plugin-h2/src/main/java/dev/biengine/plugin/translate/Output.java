package dev.biengine.plugin.translate;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * A query's rows before DISTINCT, ORDER BY and FETCH.
 *
 * @param columns the visible columns, then those that only ORDER BY or DISTINCT ON need
 * @param naturalOrder values that are unique to each row, and by which H2 lists the rows unless told otherwise; empty if
 *     it lists them as they come
 */
record Output(RelNode plan, List<RexNode> columns, List<RexNode> naturalOrder) {}
