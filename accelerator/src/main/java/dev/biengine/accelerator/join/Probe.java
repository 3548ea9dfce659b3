package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Joins a pipeline to stored rows. Where no key occurs twice, the pipeline's rows stay as they are and the stored columns
 * become look-ups, which are made only for the rows that survive.
 */
final class Probe implements Pairing {
    /** A table by key may have this many entries for each stored row, or for this many scanned rows one. */
    private static final int TABLE_SPREAD = 8;

    private static final int MAX_TABLE_ENTRIES = 1 << 18;

    private final Pipeline rows;
    private final JoinIndex index;
    private final Relation payload;

    Probe(Pipeline rows, List<JoinKey> keys, Relation payload) {
        this.rows = rows;
        this.payload = payload;
        index = new JoinIndex(keys, payload.rowCount(), rows);
    }

    @Override
    public Flow inner() {
        Pipeline matching = rows;
        List<JoinKey> keys = index.keys();
        List<Expression> probes = new ArrayList<>();
        boolean allMatch = keys.isEmpty() && index.keyCount() > 0;
        for (int i = 0; i < keys.size(); i++) {
            Expression filter = keys.get(i).tryFilter(rows);
            if (filter != null && (keys.size() == 1 || filter instanceof Constant || Pipeline.isScanTest(filter))) {
                matching = matching.filter(filter);
                probes.add(index.filteredProbe(i));
                allMatch = keys.size() == 1;
            } else {
                probes.add(keys.get(i).probe());
            }
        }
        if (allMatch && isUnique() && suitsTableByKey()) {
            // Keys without a row were filtered out, so any row will do for them.
            Expression key = keys.get(0).probe();
            return new Flow(matching, lookUpByKey(Retyped.of(key, key.domain().withNullable(false)), index.rows()[0]));
        }
        Expression number = index.keyNumber(probes);
        if (!allMatch) {
            matching = matching.filter(NullTest.isNotNull(number));
        }
        number = Retyped.of(number, number.domain().withNullable(false));
        return isUnique()
                ? new Flow(matching, lookUp(number))
                : expansion(matching, number).inner();
    }

    @Override
    public Flow left(@Nullable Function<Flow, Expression> residual) {
        if (isUnique()
                && residual == null
                && suitsTableByKey()
                && !index.keys().get(0).matchesNull()) {
            return new Flow(rows, lookUpByKey(index.keys().get(0).probe(), Column.NO_ROW));
        }
        Expression number = index.keyNumber();
        if (isUnique()) {
            List<Expression> candidates = lookUp(number);
            if (residual == null) {
                return new Flow(rows, candidates);
            }
            Expression holds = residual.apply(new Flow(rows, candidates));
            return new Flow(rows, lookUp(Choice.orNull(holds, number)));
        }
        return expansion(rows, number).left(residual);
    }

    private boolean isUnique() {
        return index.mostRowsPerKey() <= 1;
    }

    private Expansion expansion(Pipeline probing, Expression number) {
        return new Expansion(
                probing,
                new Matches.ByKey(number, index.starts()),
                payload.take(index.rows(), rows.resources()),
                (double) index.rows().length / index.keyCount(),
                index.mostRowsPerKey());
    }

    /** The payload's columns at a place in the index. */
    private List<Expression> lookUp(Expression position) {
        int[] places = index.rows().length == 0 ? new int[] {Column.NO_ROW} : index.rows();
        return gather(position, 0, payload.take(places, rows.resources()));
    }

    private boolean suitsTableByKey() {
        if (index.keys().size() != 1 || index.keyCount() == 0) {
            return false;
        }
        double affordable = Math.max((double) TABLE_SPREAD * payload.rowCount(), rows.estimatedRows() / TABLE_SPREAD);
        return index.keys().get(0).probe().domain().width() <= Math.min(MAX_TABLE_ENTRIES, affordable);
    }

    /** Lays the payload out by the probe's own longs, so that one array access replaces the index. */
    private List<Expression> lookUpByKey(Expression key, int rowOfOtherKeys) {
        Domain domain = key.domain();
        long[] storedKeys = index.keys().get(0).build().values();
        rows.resources().memory().reserve(Integer.BYTES * domain.width());
        int[] rowOfKey = new int[(int) domain.width()];
        Arrays.fill(rowOfKey, rowOfOtherKeys);
        for (int row : index.rows()) {
            if (storedKeys[row] >= domain.min() && storedKeys[row] <= domain.max()) {
                rowOfKey[(int) (storedKeys[row] - domain.min())] = row;
            }
        }
        return gather(key, domain.min(), payload.take(rowOfKey, rows.resources()));
    }

    static List<Expression> gather(Expression position, long base, Relation table) {
        return table.columns().stream()
                .<Expression>map(column -> new Gather(position, base, column))
                .toList();
    }
}
