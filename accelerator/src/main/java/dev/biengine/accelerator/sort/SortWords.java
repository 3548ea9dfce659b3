package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.List;

/** Longs whose order, from the first word to the last, is the order of some keys. */
public record SortWords(List<long[]> words) {
    /** The words of a flow that scans a stored relation. */
    public static SortWords of(Flow stored, List<SortKey> keys) {

        List<KeyPart> parts = new ArrayList<>();
        for (SortKey key : keys) {
            Expression column = stored.column(key.column());
            Expression ordered = Canonical.forOrder(
                    Materializer.column(stored.rows(), column), stored.rows().resources());
            parts.add(KeyPart.of(
                    key.descending() ? Linear.complement(ordered) : ordered,
                    key.nullsFirst() ? KeyPart.Null.FIRST : KeyPart.Null.LAST));
        }
        return ofOrdered(stored.rows(), parts);
    }

    /** The words of keys whose longs are in the wanted order already. */
    public static SortWords ofOrdered(Pipeline rows, List<KeyPart> parts) {
        if (parts.isEmpty()) {
            return new SortWords(List.of());
        }
        Relation words = Materializer.all(rows, new PackedKey(parts).words());
        return new SortWords(words.columns().stream().map(Column::values).toList());
    }

    /** These keys, and then the others. */
    public SortWords then(SortWords later) {
        List<long[]> all = new ArrayList<>(words);
        all.addAll(later.words);
        return new SortWords(all);
    }

    public int size() {
        return words.size();
    }
}
