package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.value.Column;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The side of a join that is stored: its keys, and the columns that the join passes on. */
public record StoredSide(List<Column> keys, Relation payload) {
    public static StoredSide of(Pipeline rows, List<Expression> keys, List<Expression> payload) {
        List<Expression> distinct =
                Stream.concat(keys.stream(), payload.stream()).distinct().toList();
        Relation stored = Materializer.all(rows, distinct);
        Function<Expression, Column> columnOf = expression -> stored.column(distinct.indexOf(expression));
        return new StoredSide(
                keys.stream().map(columnOf).toList(),
                new Relation(stored.rowCount(), payload.stream().map(columnOf).toList()));
    }
}
