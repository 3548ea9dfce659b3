package dev.biengine.accelerator.join;

import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.value.Column;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The side of a join that is stored: its keys, and the columns that the join passes on.
 *
 * @param fields where the payload's columns lie among the join's
 */
record StoredSide(List<Column> keys, ImmutableBitSet fields, Relation payload) {
    static StoredSide of(Flow side, List<RexNode> keyNodes, ImmutableBitSet fields, Compilers compilers) {
        List<Expression> keys = compilers.over(side).compileAll(keyNodes);
        List<Expression> payload = side.columns(fields.asList());
        List<Expression> distinct =
                Stream.concat(keys.stream(), payload.stream()).distinct().toList();
        Relation stored = Materializer.all(side.rows(), distinct);
        Function<Expression, Column> columnOf = expression -> stored.column(distinct.indexOf(expression));
        return new StoredSide(
                keys.stream().map(columnOf).toList(),
                fields,
                new Relation(stored.rowCount(), payload.stream().map(columnOf).toList()));
    }

    /** By the equalities if there are any, and else by those of the other conditions that are inequalities. */
    Pairing pairWith(
            Flow flowing,
            ImmutableBitSet flowingFields,
            List<JoinKey> equalities,
            List<RexNode> others,
            Compilers compilers) {
        Pairing band = equalities.isEmpty()
                ? Band.pair(Band.Inequality.among(others, flowingFields, fields), flowing, this, compilers)
                : null;
        return band != null ? band : new Probe(flowing.rows(), equalities, payload);
    }
}
