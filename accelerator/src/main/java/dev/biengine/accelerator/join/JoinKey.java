package dev.biengine.accelerator.join;

import dev.biengine.accelerator.compile.Aligned;
import dev.biengine.accelerator.compile.Comparisons;
import dev.biengine.accelerator.compile.Site;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.KeySet;
import dev.biengine.accelerator.key.Recoding;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One equality of a join, with both sides in the same longs.
 *
 * @param probe an expression of the side that flows
 * @param build a column of the side that is stored
 * @param nullSafe whether NULL matches NULL
 */
public record JoinKey(Expression probe, Column build, boolean nullSafe) {

    /** Aligns the two sides of an equality, whatever their codecs. */
    public static JoinKey of(Expression probe, Column build, boolean nullSafe, Site site) {
        JoinKey key = withoutHost(probe, build, nullSafe, site);
        return key != null ? key : byHostOrder(probe, build, nullSafe, site);
    }

    /** The same, or null if the host would have to look up the probe side's values. */
    public static @Nullable JoinKey withoutHost(Expression probe, Column build, boolean nullSafe, Site site) {
        Expression stored = new ArrayColumn(build);
        Aligned aligned = Aligned.byOrder(probe, stored);
        if (aligned != null) {
            Pipeline buildRows = Pipeline.over(build.size(), site.pipeline().resources());
            return new JoinKey(aligned.left(), Materializer.column(buildRows, aligned.right()), nullSafe);
        }
        if (probe.domain().codec() instanceof Codec.Coded coded
                && Comparisons.sharesForms(probe.domain(), build.domain())
                && !(coded.dictionary() instanceof ByteDictionary
                        && probe.domain().hasOrderedBytes())) {
            boolean sameCodes = coded.equals(build.domain().codec());
            return new JoinKey(probe, sameCodes ? build : recode(build, coded.dictionary()::find, site), nullSafe);
        }
        Aligned bytes = Aligned.byBytes(probe, stored, site.pipeline().resources());
        return bytes == null
                ? null
                : byCodes(bytes, Pipeline.over(build.size(), site.pipeline().resources()), nullSafe, site);
    }

    /** A test that a probe row passes if this key alone could match; null unless it is a cheap one. */
    public @Nullable Expression tryFilter(Pipeline rows) {
        return matchesNull() ? null : KeySet.tryBitmap(probe, build, rows);
    }

    boolean matchesNull() {
        return nullSafe && probe.domain().nullable() && build.domain().nullable();
    }

    /** The build side as a part of a packed key, bounded by what both sides can hold. */
    KeyPart buildPart() {
        Domain stored = build.domain();
        long min = Math.max(stored.min(), probe.domain().min());
        long max = Math.min(stored.max(), probe.domain().max());
        KeyPart.Null whenNull = matchesNull() ? KeyPart.Null.FIRST : KeyPart.Null.NO_KEY;
        return min <= max
                ? new KeyPart(new ArrayColumn(build), min, max, whenNull)
                : new KeyPart(new ArrayColumn(build), stored.min(), stored.min(), whenNull);
    }

    /** In the probe side's dictionary, where a scan can test the codes; if it has none, in one of the build side's values. */
    private static JoinKey byCodes(Aligned sides, Pipeline buildRows, boolean nullSafe, Site site) {
        if (sides.left().domain().codec() instanceof Codec.Coded coded
                && coded.dictionary() instanceof ByteDictionary dictionary) {
            return new JoinKey(
                    sides.left(),
                    Materializer.column(buildRows, Recoding.into(dictionary, sides.right(), buildRows)),
                    nullSafe);
        }
        Column build = Materializer.column(buildRows, ByteValues.of(sides.right()));
        if (build.domain().codec() instanceof Codec.Coded coded
                && coded.dictionary() instanceof ByteDictionary dictionary) {
            return new JoinKey(Recoding.into(dictionary, sides.left(), site.pipeline()), build, nullSafe);
        }
        return byHostOrder(sides.left(), build, nullSafe, site);
    }

    /** The general way: a value's long is its place among the build side's values, in the host's order. */
    private static JoinKey byHostOrder(Expression probe, Column build, boolean nullSafe, Site site) {
        Host host = site.host();
        Resources resources = site.pipeline().resources();
        TreeMap<Object, Integer> places = new TreeMap<>(host::compare);
        Column numbered = recode(
                build,
                value -> places.computeIfAbsent(value, absent -> {
                    resources.reserved(build.domain().type(), value);
                    return places.size();
                }),
                site);
        HostFunction place = arguments ->
                arguments[0] == null ? null : (Object) (long) places.getOrDefault(arguments[0], Dictionary.ABSENT);
        return new JoinKey(site.call(BuiltInType.BIGINT, place, List.of(probe)), numbered, nullSafe);
    }

    private static Column recode(Column column, ToIntFunction<Object> coder, Site site) {
        Resources resources = site.pipeline().resources();
        resources
                .memory()
                .reserve((long) Long.BYTES * column.size()
                        + Values.BYTES_PER_HOST_VALUE
                                * Math.min(column.size(), column.domain().width()));
        Cancellation cancellation = resources.statement().sparingCancellation();
        Map<Long, Integer> known = new HashMap<>();
        long[] codes = new long[column.size()];
        for (int row = 0; row < codes.length; row++) {
            cancellation.check();
            if (!column.isNull(row)) {
                codes[row] = known.computeIfAbsent(
                        column.values()[row], encoded -> coder.applyAsInt(Values.decode(column.domain(), encoded)));
            }
        }
        return Column.of(BuiltInType.BIGINT, Codec.WHOLE, codes, column.nulls());
    }
}
