package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.CodeLookup;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.storage.dictionary.CodeTable;
import dev.biengine.accelerator.storage.dictionary.DerivedTables;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives values the codes that they have in another dictionary, so that joins and comparisons need only longs. */
public final class Recoding {
    /** Below this share of a cached dictionary, just the rows' own values are looked up. */
    private static final int ENTRIES_PER_ROW = 32;

    /** The code of each row's bytes. */
    private static final class Lookup extends Expression {
        private final ByteDictionary dictionary;

        Lookup(Expression bytes, ByteDictionary dictionary) {
            super(
                    Domain.ofNumbers(
                            Dictionary.ABSENT, dictionary.size(), bytes.domain().nullable()),
                    bytes);
            this.dictionary = dictionary;
        }

        @Override
        protected Vector evaluate(Frame frame, Vector out) {
            Vector spans = frame.get(operands().get(0));
            dictionary.find(frame.arena(), spans.values(), spans.nulls(), frame.count(), out.values());
            for (int i = 0; i < frame.count(); i++) {
                // An entry that is newer than this statement.
                out.values()[i] = Math.min(out.values()[i], domain().max());
            }
            out.shareNulls(spans.nulls());
            return out;
        }
    }

    private Recoding() {}

    /** For values that have the dictionary's layout. One that it lacks gets a long that no row's code equals. */
    public static Expression into(ByteDictionary target, Expression values, Pipeline rows) {
        Resources resources = rows.resources();
        if (values.domain().codec() instanceof Codec.Coded coded
                && values.domain().isEnumerable()) {
            Dictionary source = coded.dictionary();
            if (source.equals(target)) {
                return values;
            }
            CodeTable table = null;
            if (source instanceof CachedDictionary from && target instanceof CachedDictionary to) {
                boolean pays = from.derived().has(new DerivedTables.Into(to.identity()))
                        || rows.estimatedRows() * ENTRIES_PER_ROW >= from.size();
                table = pays ? kept(from, to, resources) : null;
            } else if (2.0 * source.size() <= rows.estimatedRows()) {
                table = CodeTable.of(extend(source, target, null, resources), resources.memory());
            }
            if (table != null) {
                return CodeLookup.ofNumbers(values, table, resources.memory());
            }
        }
        target.growAhead(resources.statement()::checkCancelled);
        return new Lookup(ByteValues.of(values), target);
    }

    private static CodeTable kept(CachedDictionary source, CachedDictionary target, Resources resources) {
        int sourceSize = source.size();
        int targetSize = target.size();
        return source.derived()
                .get(
                        new DerivedTables.Into(target.identity()),
                        known -> known.size() >= sourceSize && (known.min() >= 0 || known.stamp() >= targetSize),
                        known -> extend(source, target, known, resources),
                        resources.statement(),
                        resources.memory());
    }

    /** Looks up the entries that are new, and if the target has grown those that it lacked. */
    private static CodeTable.Contents extend(
            Dictionary source, ByteDictionary target, @Nullable CodeTable known, Resources resources) {
        int size = source.size();
        int targetSize = target.size();
        int firstNew = known == null ? 0 : known.size();
        boolean retries = known != null && known.stamp() < targetSize;
        try (QueryMemory memory = resources.statement().newStage()) {
            memory.reserve((long) Integer.BYTES * size);
            int[] codes = CodeTable.toArray(known, size);
            int[] open = IntStream.range(retries ? 0 : firstNew, size)
                    .filter(code -> code >= firstNew || codes[code] == Dictionary.ABSENT)
                    .toArray();
            memory.reserve(3L * Long.BYTES * open.length);
            Column entries = Column.of(
                    source.type(),
                    new Codec.Coded(source),
                    Arrays.stream(open).asLongStream().toArray(),
                    null);
            target.growAhead(resources.statement()::checkCancelled);
            long[] found = Materializer.column(
                            Pipeline.over(open.length, resources.in(memory)),
                            new Lookup(ByteValues.of(new ArrayColumn(entries)), target))
                    .values();
            for (int i = 0; i < open.length; i++) {
                codes[open[i]] = found[i] < targetSize ? (int) found[i] : Dictionary.ABSENT;
            }
            return new CodeTable.Contents(codes, targetSize, null);
        }
    }
}
