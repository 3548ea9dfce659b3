package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.CodeLookup;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;

/** Longs that are equal, or ordered, exactly as SQL values are. The expression must not be transient. */
public final class Canonical {
    /** Below this share of a dictionary, sorting just the rows' own values beats ranking every entry. */
    private static final int ENTRIES_PER_ROW = 16;

    private static final int FEW_ROWS = 64;

    private Canonical() {}

    public static Expression forEquality(Expression expression, Resources resources) {
        return expression.domain().isCanonical() ? expression : forOrder(expression, resources);
    }

    public static Expression forOrder(Expression expression, Resources resources) {
        return expression.domain().codec() instanceof Codec.Coded coded
                ? CodeLookup.ofNumbers(expression, Ranking.of(coded.dictionary(), resources), resources.memory())
                : Tags.numberOf(expression);
    }

    /** As {@link #forOrder(Expression, Resources)}, for a pipeline that scans the column. */
    public static Expression forOrder(Column column, Resources resources) {
        return Retyped.of(
                forOrder(new ArrayColumn(cheapToRank(column, resources)), resources), BuiltInType.BIGINT, Codec.WHOLE);
    }

    /** The same values, in a dictionary of their own if they are few beside their present one. */
    public static Column cheapToRank(Column column, Resources resources) {
        if (!(column.domain().codec() instanceof Codec.Coded coded) || paysToRank(coded.dictionary(), column.size())) {
            return column;
        }
        return coded.dictionary() instanceof ByteDictionary
                        || coded.dictionary().layout().isOrdered()
                ? Materializer.column(Pipeline.over(column.size(), resources), ByteValues.of(new ArrayColumn(column)))
                : resources.encode(column.domain().type(), column.size(), column::value);
    }

    /** Whether telling its values apart would have the host compare a long dictionary, however few the rows are. */
    public static boolean awaitsRanking(Domain domain) {
        return !domain.isCanonical()
                && domain.codec() instanceof Codec.Coded coded
                && coded.dictionary() instanceof CachedDictionary
                && !Ranking.isKnown(coded.dictionary())
                && !paysToRank(coded.dictionary(), FEW_ROWS);
    }

    /** Whether the order of so many rows should come from that of the whole dictionary. */
    public static boolean paysToRank(Dictionary dictionary, double rows) {
        return rows * ENTRIES_PER_ROW >= dictionary.size();
    }
}
