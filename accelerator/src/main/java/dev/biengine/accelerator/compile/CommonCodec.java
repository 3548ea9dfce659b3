package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.MixedOffsets;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.number.Numbers;
import dev.biengine.accelerator.function.number.WideDecimals;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueDictionary;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Gives values of one type the same codec, so that they can share a vector: the branches of a CASE or a UNION. */
public final class CommonCodec {
    /** Beyond this many entries to move between dictionaries, bytes or host values are cheaper. */
    private static final int MAX_RECODED_ENTRIES = 1 << 18;

    private CommonCodec() {}

    public static List<Expression> of(ValueType type, List<Expression> values, Resources resources) {
        List<Expression> present =
                values.stream().filter(value -> !Constant.isNull(value)).toList();
        if (present.isEmpty()) {
            return map(values, value -> Constant.of(new HostValue(type, null)));
        }
        if (present.stream().anyMatch(value -> value.domain().type().kind() != type.kind())) {
            throw DeclinedException.unsupported("A median or percentile whose type varies, among other values,");
        }
        List<Expression> alike;
        try {
            alike = recode(type, present, resources);
        } catch (ArithmeticException doesNotFitInLong) {
            alike = asTransient(present);
        }
        alike = map(alike, value -> Retyped.of(value, type));
        Iterator<Expression> recoded = alike.iterator();
        Constant absent = Constant.nullLike(alike.get(0).domain());
        return map(values, value -> Constant.isNull(value) ? absent : recoded.next());
    }

    private static List<Expression> recode(ValueType type, List<Expression> values, Resources resources) {
        Codec first = values.get(0).domain().codec();
        if (values.stream().allMatch(value -> value.domain().codec().equals(first))) {
            return values;
        }
        if (values.stream().anyMatch(value -> value.domain().isWide())) {
            return widen(type, values, resources);
        }
        if (type.kind().isBytes()
                && !values.stream()
                        .allMatch(value -> value.domain().codec() instanceof Codec.Coded coded
                                && !coded.dictionary().seldomRepeats())) {
            return asTransient(values);
        }
        if (values.stream().allMatch(value -> value.domain().codec() instanceof Codec.Coded)) {
            return mergeDictionaries(type, values, resources);
        }
        if (!values.stream().allMatch(value -> Tags.numberOf(value).domain().isScaled())) {
            return type.kind().isFloatingPoint()
                    ? map(values, value -> ToDouble.of(value, type))
                    : map(values, type.kind() == Kind.DECFLOAT ? ToDouble::printingAs : HostCall::box);
        }
        int scale =
                values.stream().mapToInt(value -> value.domain().scale()).max().orElseThrow();
        if (type.kind().isZoned()
                && !values.stream().allMatch(value -> value.domain().isScaled())) {
            return map(
                    values,
                    value -> MixedOffsets.joinAlways(
                            type, Numbers.rescale(Tags.numberOf(value), scale), MixedOffsets.offsetOf(value)));
        }
        if (type.kind() == Kind.DECIMAL) {
            int maxOwnScale = values.stream()
                    .mapToInt(value -> (int) MixedScales.scaleOf(value).domain().max())
                    .max()
                    .orElseThrow();
            return map(
                    values,
                    value -> MixedScales.joinAlways(
                            type,
                            Numbers.rescale(Tags.numberOf(value), scale),
                            MixedScales.scaleOf(value),
                            maxOwnScale));
        }
        if (type.kind() == Kind.DOUBLE
                && values.stream()
                        .anyMatch(value -> value.domain().magnitude()
                                        * Math.pow(10, scale - value.domain().scale())
                                >= Values.SHORT_DECIMAL_LIMIT)) {
            return map(values, value -> ToDouble.of(value, type));
        }
        return map(values, value -> Numbers.rescale(value, scale));
    }

    /** A DECIMAL keeps its own scale, so all must have the same. */
    private static List<Expression> widen(ValueType type, List<Expression> values, Resources resources) {
        int scale = values.stream().mapToInt(WideDecimals::scaleOf).max().orElseThrow();
        Call.require(
                type.kind() != Kind.DECIMAL || values.stream().allMatch(value -> WideDecimals.scaleOf(value) == scale));
        return map(values, value -> WideDecimals.of(value, type, scale, resources));
    }

    private static List<Expression> asTransient(List<Expression> values) {
        Domain first = values.get(0).domain();
        boolean asBytes = first.type().kind().isBytes()
                && values.stream().allMatch(value -> value.domain().layout().equals(first.layout()));
        return map(values, asBytes ? ByteValues::of : HostCall::box);
    }

    /** Continues the dictionary that has most entries in use with the entries of the others. */
    private static List<Expression> mergeDictionaries(ValueType type, List<Expression> values, Resources resources) {
        Domain widest = values.stream()
                .map(Expression::domain)
                .max(Comparator.comparingLong(Domain::width))
                .orElseThrow();
        Codec.Coded base = (Codec.Coded) widest.codec();
        long toRecode = values.stream()
                .filter(value -> !value.domain().codec().equals(base))
                .mapToLong(value -> value.domain().width())
                .sum();
        if (toRecode > MAX_RECODED_ENTRIES) {
            return asTransient(values);
        }
        resources.memory().reserve(Values.BYTES_PER_HOST_VALUE * toRecode);
        ValueDictionary merged =
                new ValueDictionary(type, base.dictionary(), base.dictionary().size());
        Codec codec = new Codec.Coded(merged);
        return map(values, value -> {
            Domain domain = value.domain();
            if (domain.codec().equals(base)) {
                return Retyped.of(value, type, codec);
            }
            long[] codes = new long[(int) domain.width()];
            for (int i = 0; i < codes.length && domain.isEnumerable(); i++) {
                Object entry = Values.decode(domain, domain.min() + i);
                resources.reserved(type, entry);
                codes[i] = merged.add(entry);
            }
            return value instanceof Constant
                    ? Constant.of(type, codec, codes[0])
                    : new Gather(value, domain.min(), Column.of(type, codec, codes, null));
        });
    }

    private static List<Expression> map(List<Expression> values, UnaryOperator<Expression> function) {
        List<Expression> mapped = new ArrayList<>();
        values.forEach(value -> mapped.add(function.apply(value)));
        return mapped;
    }
}
