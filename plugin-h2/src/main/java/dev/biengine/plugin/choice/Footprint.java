package dev.biengine.plugin.choice;

import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.choice.Outline.Block;
import dev.biengine.plugin.choice.Outline.SetOperation;
import dev.biengine.plugin.choice.Outline.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.Parameter;
import org.h2.expression.ValueExpression;
import org.h2.expression.function.NamedExpression;
import org.h2.mvstore.db.MVTable;
import org.h2.table.Column;
import org.h2.table.Table;

/** The stored columns that a query reads, and its shape: a hash that leaves out constants, parameters and paging. */
final class Footprint {
    /** A table, and the numbers of its columns. */
    record Input(Table table, BitSet columns) {}

    private final List<Input> inputs = new ArrayList<>();
    private final Set<Outline> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private long shape;

    Footprint(Outline query) {
        add(query);
    }

    List<Input> inputs() {
        return inputs;
    }

    long shape() {
        return shape;
    }

    private void add(Outline query) {
        if (!seen.add(query)) {
            return;
        }
        if (query instanceof SetOperation operation) {
            mix(operation.union().getUnionType().name());
            add(operation.left());
            add(operation.right());
        } else if (query instanceof Block block) {
            for (Source source : block.sources()) {
                if (source.query() == null) {
                    mix(source.table().getId());
                    input(source.table());
                } else {
                    add(source.query());
                }
            }
            Select select = block.select();
            mix(List.of(select.isAnyDistinct(), select.isGroupQuery(), select.getFetch() != null));
            mix(
                    select.getSortOrder() == null
                            ? 0
                            : Arrays.hashCode(select.getSortOrder().getQueryColumnIndexes()));
            select.getExpressions().forEach(expression -> Trees.visit(expression, this::add));
            block.conditions().forEach(condition -> Trees.visit(condition, this::add));
            block.subqueries().forEach(subquery -> add(subquery.query()));
        }
    }

    private boolean add(Expression node) {
        if (node instanceof ExpressionColumn reference) {
            Column column = reference.getColumn();
            mix(column.getName());
            if (column.getTable() instanceof MVTable table && column.getColumnId() >= 0) {
                input(table).columns().set(column.getColumnId());
            }
        } else if (!(node instanceof ValueExpression || node instanceof Parameter)) {
            mix(
                    node instanceof NamedExpression named
                            ? named.getName()
                            : node.getClass().getName());
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    private Input input(Table table) {
        for (Input input : inputs) {
            if (input.table() == table) {
                return input;
            }
        }
        Input input = new Input(table, new BitSet());
        inputs.add(input);
        return input;
    }

    private void mix(Object part) {
        shape = (shape + part.hashCode()) * 0x9E3779B97F4A7C15L;
    }
}
