package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Group keys in which those that are looked up by the same index, such as a dimension's columns, have become one: the
 * number of their combination. That costs one look-up per row, and is often narrow enough to group by an array.
 */
final class NarrowedKeys {
    private static final int ROWS_PER_TABLE_ROW = 8;
    private static final int MIN_SPREAD = 4;

    /** Look-ups with the same origin read the same rows of their tables. */
    private record Origin(Expression index, long base, int tableRows) {}

    private final List<Expression> narrowed = new ArrayList<>();

    /** For each original key: its value, from the narrowed keys of the groups. */
    private final Map<Expression, Function<List<Expression>, Expression>> restorers = new HashMap<>();

    /** The keys' longs are equal exactly if their values are. */
    NarrowedKeys(List<Expression> keys, Pipeline rows) {
        Map<Origin, List<Expression>> lookUps = new LinkedHashMap<>();
        List<Expression> independent = DependentKey.independent(keys);
        for (Expression key : independent) {
            if (key.source() instanceof Gather gather
                    && (double) gather.table().size() * ROWS_PER_TABLE_ROW <= rows.estimatedRows()) {
                Origin origin =
                        new Origin(gather.index(), gather.base(), gather.table().size());
                lookUps.computeIfAbsent(origin, absent -> new ArrayList<>()).add(key);
            } else {
                keep(key);
            }
        }
        lookUps.forEach((origin, alike) -> {
            if (pays(origin, alike) && tellsMissingRowsApart(origin, alike)) {
                combine(origin, alike, rows.resources());
            } else {
                alike.forEach(this::keep);
            }
        });
        keys.forEach(key -> restorers.putIfAbsent(
                key,
                groups -> new DependentKey(
                        key,
                        independent,
                        independent.stream()
                                .map(known -> restore(known, groups))
                                .toList())));
    }

    List<Expression> narrowed() {
        return narrowed;
    }

    /** One of the original keys, for a pipeline that scans the groups. */
    Expression restore(Expression key, List<Expression> narrowedKeys) {
        return Objects.requireNonNull(restorers.get(key)).apply(narrowedKeys);
    }

    private static boolean pays(Origin origin, List<Expression> keys) {
        return keys.size() > 1 || keys.get(0).domain().width() / MIN_SPREAD > origin.tableRows();
    }

    /** A NULL index and a table row that is all NULL would be two groups with the same keys. */
    private static boolean tellsMissingRowsApart(Origin origin, List<Expression> keys) {
        return !origin.index().domain().nullable()
                || keys.stream().anyMatch(key -> !tableOf(key).domain().nullable());
    }

    private void keep(Expression key) {
        int place = narrowed.size();
        narrowed.add(key);
        restorers.put(key, groups -> groups.get(place));
    }

    private void combine(Origin origin, List<Expression> keys, Resources resources) {
        Pipeline tableRows = Pipeline.over(origin.tableRows(), resources);
        Combinations combinations = Combinations.of(
                tableRows,
                keys.stream()
                        .<Expression>map(key -> new ArrayColumn(tableOf(key)))
                        .toList());
        int place = narrowed.size();
        narrowed.add(
                new Gather(origin.index(), origin.base(), Materializer.column(tableRows, combinations.numberOfRow())));
        Relation values = Materializer.all(Pipeline.over(combinations.size(), resources), combinations.values());
        for (int i = 0; i < keys.size(); i++) {
            Domain domain = keys.get(i).domain();
            Column table = values.column(i);
            restorers.put(
                    keys.get(i),
                    groups -> Retyped.of(new Gather(groups.get(place), 0, table), domain.type(), domain.codec()));
        }
    }

    private static Column tableOf(Expression key) {
        return ((Gather) key.source()).table();
    }
}
