package dev.biengine.plugin.translate;

import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ReleaseAccess;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.index.Index;
import org.h2.table.CTE;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.table.QueryExpressionTable;
import org.jspecify.annotations.Nullable;

/** Tells which columns H2 may search an index for, whichever plan it picks. */
final class IndexedColumns {
    private IndexedColumns() {}

    /** The column whose type H2 may convert the sought values to; null if there is none. */
    static @Nullable Column lookedUp(Expression tested) {
        return tested instanceof ExpressionColumn reference
                        && (reference.getColumn().getTable() instanceof QueryExpressionTable || isIndexed(reference))
                ? reference.getColumn()
                : null;
    }

    /** Whether an index holds the column, or the one that it stands for in a view or a derived table. */
    static boolean isIndexed(ExpressionColumn reference) {
        Column column = reference.getColumn();
        if (column.getColumnId() < 0) {
            return false;
        }
        if (column.getTable() instanceof QueryExpressionTable view) {
            return !(view instanceof CTE named && named.isRecursive())
                    && Stream.ofNullable(view.getQuery())
                            .flatMap(query -> Trees.sources(query, column.getColumnId()))
                            .anyMatch(source -> source instanceof ExpressionColumn inner && isIndexed(inner));
        }
        return indexesBeside(reference).anyMatch(index -> index.getColumnIndex(column) >= 0);
    }

    /** Whether two indexes start with the column, and sort a column that they share in different ways. */
    static boolean leadsOpposedIndexes(ExpressionColumn reference) {
        List<IndexColumn[]> keys = indexesBeside(reference)
                .filter(index -> index.isFirstColumn(reference.getColumn()))
                .map(Index::getIndexColumns)
                .toList();
        return keys.stream().anyMatch(first -> keys.stream().anyMatch(second -> areOpposed(first, second)));
    }

    private static boolean areOpposed(IndexColumn[] first, IndexColumn[] second) {
        return IntStream.range(0, Math.min(first.length, second.length))
                .takeWhile(place -> first[place].column.equals(second[place].column))
                .anyMatch(place -> first[place].sortType != second[place].sortType);
    }

    private static Stream<Index> indexesBeside(ExpressionColumn reference) {
        return Stream.ofNullable(reference.getTableFilter())
                .flatMap(filter -> ReleaseAccess.indexes(filter.getTable()).stream())
                .filter(index -> !index.getIndexType().isScan());
    }
}
