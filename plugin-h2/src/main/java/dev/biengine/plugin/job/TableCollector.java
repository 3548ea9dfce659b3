package dev.biengine.plugin.job;

import dev.biengine.plugin.bound.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.engine.DbObject;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.table.QueryExpressionTable;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the set that H2 collects a statement's dependencies in. A real one would miss tables: H2 stops at a view
 * inside a view, and takes all derived tables and CTEs for equal.
 */
public final class TableCollector extends HashSet<DbObject> {
    private final List<Table> tables = new ArrayList<>(2);

    /** If the visitor collects into one of these, shows it what H2 skips: window functions, OFFSET and FETCH. */
    public static void visitOverlooked(Query query, ExpressionVisitor visitor) {
        if (visitor.getType() != ExpressionVisitor.GET_DEPENDENCIES
                || !(visitor.getDependencies() instanceof TableCollector)) {
            return;
        }
        if (query.getOffset() != null) {
            query.getOffset().isEverything(visitor);
        }
        if (query.getFetch() != null) {
            query.getFetch().isEverything(visitor);
        }
        if (query instanceof Select select && select.isWindowQuery()) {
            select.getExpressions()
                    .forEach(item -> Trees.visit(item, node -> {
                        if (node instanceof DataAnalysisOperation operation && operation.getOverCondition() != null) {
                            Trees.children(operation).forEach(child -> child.isEverything(visitor));
                        }
                        return true;
                    }));
        }
    }

    @Override
    public boolean add(DbObject dependency) {
        if (!(dependency instanceof Table table) || contains(table)) {
            return false;
        }
        tables.add(table);
        if (table instanceof QueryExpressionTable view && view.getQuery() != null) {
            view.getQuery().collectDependencies(this);
        }
        return true;
    }

    @Override
    public boolean contains(@Nullable Object dependency) {
        for (Object table : tables) {
            if (table == dependency) {
                return true;
            }
        }
        return false;
    }

    /** Views and derived tables too. */
    public List<Table> tables() {
        return tables;
    }
}
