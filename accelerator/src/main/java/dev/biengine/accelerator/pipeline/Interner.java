package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueDictionary;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import dev.biengine.accelerator.value.WideLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Gives the values of a transient expression longs that last, on one thread. */
sealed interface Interner {
    static Interner of(Expression expression, Resources resources) {
        Domain domain = expression.domain();
        return domain.hasOrderedBytes() || !domain.isBoxed()
                ? new OfBytes(
                        ByteValues.of(expression),
                        ByteDictionary.of(domain.type(), domain.layout(), resources.memory()))
                : new OfObjects(expression, new ValueDictionary(domain.type()), resources.memory());
    }

    /** A code for each row of the batch that is not NULL. */
    long[] codes(Frame frame);

    /** For each of one expression's interners, the final long of each of its codes, all under one codec. */
    static List<Column> merge(List<Interner> all, Resources resources) {
        return all.get(0) instanceof OfBytes
                ? OfBytes.merge(all.stream().map(OfBytes.class::cast).toList(), resources)
                : OfObjects.merge(all.stream().map(OfObjects.class::cast).toList(), resources);
    }

    /** Into a dictionary outside the heap. */
    record OfBytes(Expression bytes, ByteDictionary dictionary) implements Interner {
        @Override
        public long[] codes(Frame frame) {
            Vector spans = frame.get(bytes);
            long[] codes = new long[frame.count()];
            dictionary.findOrAdd(frame.arena(), spans.values(), spans.nulls(), codes.length, codes);
            return codes;
        }

        private static List<Column> merge(List<OfBytes> all, Resources resources) {
            List<Column> narrow = new ArrayList<>();
            for (OfBytes own : all) {
                resources.memory().reserve((long) Long.BYTES * own.dictionary.size());
                if (own.dictionary.layout() instanceof WideLayout wide && wide.scale() <= PowersOfTen.MAX_EXPONENT) {
                    own.asScaled(wide, resources).ifPresent(narrow::add);
                }
            }
            if (narrow.size() == all.size()) {
                return narrow;
            }
            ByteDictionary largest =
                    Collections.max(all, Comparator.comparingInt(own -> own.dictionary.size())).dictionary;
            return all.stream().map(own -> own.movedTo(largest, resources)).toList();
        }

        /** Wide decimals were often wide only by their bounds. */
        private Optional<Column> asScaled(WideLayout layout, Resources resources) {
            long[] units = new long[dictionary.size()];
            boolean fit = forEachBatch(resources, (arena, spans, first) -> {
                for (int i = 0; i < spans.length; i++) {
                    if (!WideLayout.fitsInLong(arena.array(), Arena.start(spans[i]))) {
                        return false;
                    }
                    units[first + i] = WideLayout.low(arena.array(), Arena.start(spans[i]));
                }
                return true;
            });
            return fit
                    ? Optional.of(Column.of(dictionary.type(), new Codec.Scaled(layout.scale()), units, null))
                    : Optional.empty();
        }

        private Column movedTo(ByteDictionary target, Resources resources) {
            long[] codes = LongStream.range(0, dictionary.size()).toArray();
            if (!target.equals(dictionary)) {
                forEachBatch(resources, (arena, spans, first) -> {
                    long[] found = new long[spans.length];
                    target.findOrAdd(arena, spans, null, spans.length, found);
                    System.arraycopy(found, 0, codes, first, found.length);
                    return true;
                });
            }
            return Column.of(target.type(), new Codec.Coded(target), codes, null);
        }

        /** Returns false as soon as the reader does. */
        private boolean forEachBatch(Resources resources, BatchReader reader) {
            try (QueryMemory memory = resources.statement().newStage()) {
                Arena arena = new Arena(memory::reserve);
                for (int first = 0, size = dictionary.size(); first < size; first += resources.batchRows()) {
                    resources.statement().checkCancelled();
                    long[] codes = LongStream.range(first, Math.min(size, first + resources.batchRows()))
                            .toArray();
                    long[] spans = new long[codes.length];
                    arena.clear();
                    dictionary.read(codes, null, codes.length, arena, spans);
                    if (!reader.accept(arena, spans, first)) {
                        return false;
                    }
                }
                return true;
            }
        }

        /** Is given consecutive entries. */
        @FunctionalInterface
        private interface BatchReader {
            boolean accept(Arena arena, long[] spans, int firstCode);
        }
    }

    /** Into a dictionary of host values, which then get the codec that suits them. */
    record OfObjects(Expression boxed, ValueDictionary dictionary, QueryMemory memory) implements Interner {
        @Override
        public long[] codes(Frame frame) {
            Vector vector = frame.get(boxed);
            int known = dictionary.size();
            long[] codes = new long[frame.count()];
            for (int i = 0; i < codes.length; i++) {
                Object value = vector.isNull(i) ? null : vector.objects()[i];
                codes[i] = value == null ? 0 : dictionary.add(value);
            }
            long bytes = (long) (dictionary.size() - known) * Values.BYTES_PER_HOST_VALUE;
            for (int code = known; code < dictionary.size(); code++) {
                bytes += dictionary.type().contentBytes(dictionary.value(code));
            }
            memory.reserve(bytes);
            return codes;
        }

        private static List<Column> merge(List<OfObjects> all, Resources resources) {
            Object[] values = all.stream()
                    .flatMap(own -> IntStream.range(0, own.dictionary.size()).mapToObj(own.dictionary::value))
                    .toArray();
            Column encoded = Values.encode(all.get(0).dictionary.type(), values, resources.statement()::checkCancelled);
            List<Column> parts = new ArrayList<>();
            int first = 0;
            for (OfObjects own : all) {
                parts.add(new Column(
                        encoded.domain(),
                        Arrays.copyOfRange(encoded.values(), first, first + own.dictionary.size()),
                        null));
                first += own.dictionary.size();
            }
            return parts;
        }
    }
}
