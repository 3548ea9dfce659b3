package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.key.KeyTable;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * The distinct keys of a pipeline's rows, numbered in no particular order.
 *
 * @param measured one column for each accumulator
 */
public record Groups(PackedKey key, KeyTable table, List<Column> measured) {
    /** Groups by the expressions' longs as they are, so that values of different form stay apart. */
    public static Groups of(Pipeline rows, List<Expression> keys) {
        return new Measures(rows, keys, false).run();
    }

    public int size() {
        return table.size();
    }

    /** The keys, for a pipeline that scans the groups. */
    public List<Expression> keys() {
        List<Expression> words = new ArrayList<>();
        for (int word = 0; word < key.words().size(); word++) {
            words.add(new ArrayColumn(Column.ofNumbers(table.word(word))));
        }
        return key.unpack(words);
    }

    /** The number of each row's group, for the pipeline that was grouped. */
    public Expression numberOfRow() {
        return new KeyNumber(key.words(), table);
    }
}
