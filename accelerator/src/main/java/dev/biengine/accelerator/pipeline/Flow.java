package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows that have not been produced yet, and their columns. */
public record Flow(Pipeline rows, List<Expression> columns) {
    public static final Expression UNUSED = new Unused();

    public static Flow of(Relation relation, Resources resources) {
        return new Flow(relation.scan(resources), relation.expressions());
    }

    public Expression column(int index) {
        return columns.get(index);
    }

    public Flow with(Pipeline otherRows) {
        return new Flow(otherRows, columns);
    }

    /** Runs the pipeline, and returns a scan of the result. No column of it is boxed. */
    public Flow stored() {
        Relation relation = Materializer.all(rows, toStore());
        return readFrom(relation);
    }

    /** A flow that can be run several times at little cost. No column of it is boxed. */
    public Flow storedUnlessCheap() {
        boolean cheap = rows.isBareScan()
                && columns.stream().noneMatch(column -> column.domain().isBoxed());
        return cheap ? this : stored();
    }

    /** The distinct columns that take memory when the rows are stored. */
    public List<Expression> toStore() {
        return columns.stream()
                .filter(column -> column != UNUSED)
                .filter(column ->
                        !(column instanceof Constant) || column.domain().isBoxed())
                .distinct()
                .toList();
    }

    /** The same columns, from a relation that holds those of {@link #toStore}. */
    public Flow readFrom(Relation relation) {
        Map<Expression, Expression> stored = new HashMap<>();
        for (Expression column : toStore()) {
            stored.put(column, new ArrayColumn(relation.column(stored.size())));
        }
        return new Flow(
                relation.scan(rows.resources()),
                columns.stream()
                        .map(column -> stored.getOrDefault(column, column))
                        .toList());
    }

    public List<Expression> columns(List<Integer> indexes) {
        return indexes.stream().map(columns::get).toList();
    }
}
