package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.ExpressionList;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.condition.ConditionLocalAndGlobal;
import org.h2.table.TableFilter;

/**
 * The {@link Deviations} of views, derived tables and named queries. H2 runs such a query from the text of its plan,
 * to which it first adds those conditions of the outer query that an index could test.
 */
final class TableDeviations {
    private final Constants constants;
    private boolean inTable;

    /** The columns of the table at hand on which H2 may add a condition. */
    private Set<Integer> restricted = Set.of();

    TableDeviations(Constants constants) {
        this.constants = constants;
    }

    boolean isInTable() {
        return inTable;
    }

    /** Translates a table of a SELECT that is not a stored one. */
    RelNode within(Select reader, TableFilter table, Supplier<RelNode> translation) {
        boolean wasInTable = inTable;
        Set<Integer> ofReader = restricted;
        Stream<Expression> passedOn = ofReader.stream()
                .filter(column -> reader.allowGlobalConditions() && column < reader.getColumnCount())
                .map(column -> reader.getExpressions().get(column).getNonAliasExpression());
        inTable = true;
        restricted = Stream.concat(
                        passedOn,
                        References.fromClause(reader).conditions().stream().flatMap(TableDeviations::tested))
                .flatMap(operand -> columnsOf(operand, table))
                .collect(Collectors.toSet());
        RelNode plan = translation.get();
        inTable = wasInTable;
        restricted = ofReader;
        return plan;
    }

    /** An added condition takes the place of QUALIFY, and applies before the OFFSET and FETCH of a set operation. */
    void check(Query table) {
        if (restricted.isEmpty() || !table.allowGlobalConditions()) {
            return;
        }
        if (table instanceof Select select) {
            if (QueryAccess.qualifyIndex(select) >= 0) {
                throw DeclinedException.unsupported("A condition on the columns of a subquery with QUALIFY");
            }
            if (restricted.stream().anyMatch(column -> losesGroupKey(select, column))) {
                throw DeclinedException.unsupported(
                        "A condition on a subquery's computed GROUP BY key, beside a window function or selected twice,");
            }
        } else if (table instanceof SelectUnion union) {
            if (union.getOffset() != null || union.getFetch() != null) {
                throw DeclinedException.unsupported(
                        "A condition on the columns of a set operation with OFFSET or FETCH");
            }
            check(union.getLeft());
            check(union.getRight());
        }
    }

    /** Whether the condition goes into QUALIFY or HAVING, where H2 takes a key's expression for ungrouped columns. */
    private boolean losesGroupKey(Select select, int column) {
        if (!select.isGroupQuery() || column >= select.getColumnCount()) {
            return false;
        }
        int original = QueryAccess.originalOf(select, column);
        Expression key = select.getExpressions().get(column).getNonAliasExpression();
        return IntStream.of(QueryAccess.groupIndexes(select)).anyMatch(index -> index == original)
                && (select.isWindowQuery() || original != column)
                && !(key instanceof ExpressionColumn)
                && !constants.isConstant(key);
    }

    /** The parts of a condition that H2 may look up in an index, if they are columns. */
    private static Stream<Expression> tested(Expression condition) {
        List<Expression> operands = Trees.children(condition);
        boolean logic = condition instanceof ConditionAndOr
                || condition instanceof ConditionAndOrN
                || condition instanceof ConditionLocalAndGlobal;
        return logic
                ? operands.stream().flatMap(TableDeviations::tested)
                : Stream.concat(Stream.of(condition), operands.stream());
    }

    @SuppressWarnings("ReferenceEquality") // A filter is one use of a table.
    private static Stream<Integer> columnsOf(Expression operand, TableFilter table) {
        if (operand instanceof ExpressionList row) {
            return Trees.children(row).stream().flatMap(field -> columnsOf(field, table));
        }
        return operand instanceof ExpressionColumn column && column.getTableFilter() == table
                ? Stream.of(column.getColumn().getColumnId())
                : Stream.empty();
    }
}
