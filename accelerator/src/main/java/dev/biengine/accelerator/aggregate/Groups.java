package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.value.Column;
import java.util.List;

/**
 * The distinct keys of a pipeline's rows, in no particular order.
 *
 * @param rows the key's words, and then one column for each accumulator
 * @param keys the keys, for a pipeline that scans the groups
 */
record Groups(PackedKey key, Relation rows, List<Expression> keys) {
    Groups(PackedKey key, Relation rows) {
        this(key, rows, key.unpack(rows.expressions().subList(0, key.words().size())));
    }

    int size() {
        return rows.rowCount();
    }

    Column measured(int accumulator) {
        return rows.column(key.words().size() + accumulator);
    }
}
