package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Ranks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Longs that are equal, or ordered, exactly as SQL values are. The expression must not be boxed. */
public final class Canonical {
    /** Below this share of a dictionary, sorting just the rows' own values beats ranking every entry. */
    private static final int ENTRIES_PER_ROW = 16;

    private Canonical() {}

    /** Whether equal values always have equal longs. */
    public static boolean isCanonical(Domain domain) {
        return domain.isOrdered()
                || (domain.codec() instanceof Codec.Coded && domain.type().hasOneFormPerValue());
    }

    public static Expression forEquality(Expression expression, Resources resources) {
        return isCanonical(expression.domain()) ? expression : forOrder(expression, resources);
    }

    public static Expression forOrder(Expression expression, Resources resources) {
        Domain domain = expression.domain();
        return domain.codec() instanceof Codec.Coded coded
                ? ranksOf(expression, coded.dictionary(), resources)
                : MixedScales.numberOf(expression);
    }

    /** The places of an expression's codes in the order of their dictionary. */
    public static Gather ranksOf(Expression expression, Dictionary dictionary, Resources resources) {
        Domain domain = expression.domain();
        int[] ranks = dictionary.ranks(resources.statement()::checkCancelled);
        resources.memory().reserve(Long.BYTES * domain.width());
        long[] table = new long[(int) domain.width()];
        // The bounds of a column that is all NULL may lie outside its empty dictionary.
        Arrays.setAll(table, index -> domain.min() + index < ranks.length ? ranks[(int) domain.min() + index] : 0);
        return new Gather(expression, domain.min(), Column.ofNumbers(table));
    }

    /** As {@link #forOrder(Expression, Resources)}, for a pipeline that scans the column. */
    public static Expression forOrder(Column column, Resources resources) {
        if (column.domain().codec() instanceof Codec.Coded coded
                && (long) column.size() * ENTRIES_PER_ROW < coded.dictionary().size()) {
            return new ArrayColumn(rankRows(column, coded.dictionary(), resources));
        }
        Expression ordered = forOrder(new ArrayColumn(column), resources);
        return Retyped.of(ordered, BuiltInType.BIGINT, Codec.WHOLE);
    }

    private static Column rankRows(Column column, Dictionary dictionary, Resources resources) {
        Map<Long, Integer> places = new HashMap<>();
        int[] codes = new int[column.size()];
        long[] ranked = new long[column.size()];
        for (int row = 0; row < ranked.length; row++) {
            if (!column.isNull(row)) {
                int place = places.computeIfAbsent(column.values()[row], code -> places.size());
                codes[place] = (int) column.values()[row];
                ranked[row] = place;
            }
        }
        int[] ranks = Ranks.of(
                dictionary.type(),
                places.size(),
                place -> dictionary.value(codes[place]),
                resources.statement()::checkCancelled);
        Arrays.setAll(ranked, row -> column.isNull(row) ? 0 : ranks[(int) ranked[row]]);
        return Column.of(BuiltInType.BIGINT, Codec.WHOLE, ranked, column.nulls());
    }
}
