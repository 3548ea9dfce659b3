package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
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

    /** A wider flow, which has these columns at some places and is unused elsewhere. */
    public Flow placedAt(Iterable<Integer> places, int width) {
        return placedAt(places, Collections.nCopies(width, UNUSED));
    }

    /** A wider flow, in which these columns replace some of the others. */
    public Flow placedAt(Iterable<Integer> places, List<Expression> others) {
        List<Expression> all = new ArrayList<>(others);
        Iterator<Expression> own = columns.iterator();
        places.forEach(place -> all.set(place, own.next()));
        return new Flow(rows, all);
    }

    public boolean hasTransientColumn() {
        return columns.stream().anyMatch(column -> column.domain().isTransient());
    }

    /** Runs the pipeline, and returns a scan of the result. No column of it is transient. */
    public Flow stored() {
        return readFrom(Materializer.all(rows, toStore()));
    }

    /** A flow that can be run several times at little cost. No column of it is transient. */
    public Flow storedUnlessCheap() {
        return rows.isBareScan() && !hasTransientColumn() ? this : stored();
    }

    /** The distinct columns that take memory when the rows are stored. */
    public List<Expression> toStore() {
        return columns.stream()
                .filter(column -> column != UNUSED)
                .filter(column ->
                        !(column instanceof Constant) || column.domain().isTransient())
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
