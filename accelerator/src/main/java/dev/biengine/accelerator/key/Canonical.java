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
import java.util.Arrays;

/** Longs that are equal, or ordered, exactly as SQL values are. The expression must not be boxed. */
public final class Canonical {
    /** Below this share of a dictionary, sorting just the rows' own values beats ranking every entry. */
    private static final int ENTRIES_PER_ROW = 16;

    private Canonical() {}

    public static Expression forEquality(Expression expression, Resources resources) {
        return expression.domain().isCanonical() ? expression : forOrder(expression, resources);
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
        long workingBytes = dictionary.bytesToRank();
        resources.memory().reserve(workingBytes);
        int[] ranks = dictionary.ranks(resources.statement()::checkCancelled);
        resources.memory().release(workingBytes);
        resources.memory().reserve(Long.BYTES * domain.width());
        long[] table = new long[(int) domain.width()];
        // The bounds of a column that is all NULL may lie outside its empty dictionary.
        Arrays.setAll(table, index -> domain.min() + index < ranks.length ? ranks[(int) domain.min() + index] : 0);
        return new Gather(expression, domain.min(), Column.ofNumbers(table));
    }

    /** As {@link #forOrder(Expression, Resources)}, for a pipeline that scans the column. */
    public static Expression forOrder(Column column, Resources resources) {
        boolean fewRows = column.domain().codec() instanceof Codec.Coded coded
                && (long) column.size() * ENTRIES_PER_ROW < coded.dictionary().size();
        Column ranked = fewRows ? resources.encode(column.domain().type(), column.size(), column::value) : column;
        return Retyped.of(forOrder(new ArrayColumn(ranked), resources), BuiltInType.BIGINT, Codec.WHOLE);
    }
}
