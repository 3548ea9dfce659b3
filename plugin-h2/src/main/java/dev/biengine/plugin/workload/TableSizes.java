package dev.biengine.plugin.workload;

import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.WideLayout;
import dev.biengine.plugin.internals.StoreAccess;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.Page;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.mvstore.db.MVTable;
import org.h2.result.SearchRow;
import org.h2.table.Column;
import org.h2.value.DataType;
import org.h2.value.Value;
import org.h2.value.ValueCollectionBase;
import org.h2.value.VersionedValue;

/**
 * A table's sizes, estimated from evenly spaced rows.
 *
 * @param logicalBytes uncompressed, as BigQuery counts each type
 * @param manifestBytes what the table takes in the cache beside its columns
 * @param columnBytes what each column that can be cached takes there while it loads, by name
 * @param droppedBytes the part of those that is freed after a load
 */
public record TableSizes(long logicalBytes, long manifestBytes, Map<String, Long> columnBytes, long droppedBytes) {
    private static final int SAMPLE_ROWS = 4096;
    private static final int SEGMENT_ROWS = 65_536;

    private static final double MANIFEST_BYTES_PER_ROW = 2.5;
    private static final int INDEX_BYTES_PER_ENTRY = 8;

    /** What a column takes in the cache, and how much of that only while it loads. */
    private record Encoded(double bytes, double dropped) {}

    /** Needs no sample. */
    public static long manifestBytesFor(long rows) {
        return Math.round(MANIFEST_BYTES_PER_ROW * rows);
    }

    public static TableSizes estimate(MVTable table, long rows) {
        List<SearchRow> sample = sample(table);
        if (sample.isEmpty()) {
            return new TableSizes(0, 0, Map.of(), 0);
        }
        double rowsPerSample = (double) rows / sample.size();
        double logical = 0;
        double dropped = 0;
        Map<String, Long> physical = new HashMap<>();
        for (Column column : table.getColumns()) {
            List<Value> values = sample.stream()
                    .map(row -> row.getValue(column.getColumnId()))
                    .filter(value -> value.getValueType() != Value.NULL)
                    .toList();
            logical += rowsPerSample
                    * values.stream().mapToLong(TableSizes::logicalBytes).sum();
            if (!values.isEmpty() && H2ValueType.isCacheable(column.getType())) {
                Encoded encoded =
                        encode(new H2ValueType(column.getType(), table.getDatabase()), values, rows, rowsPerSample);
                physical.put(column.getName(), Math.round(encoded.bytes()));
                dropped += encoded.dropped();
            }
        }
        return new TableSizes(Math.round(logical), manifestBytesFor(rows), physical, Math.round(dropped));
    }

    /** In the cache, with all columns loaded. */
    public long physicalBytes() {
        return manifestBytes
                - droppedBytes
                + columnBytes.values().stream().mapToLong(Long::longValue).sum();
    }

    private static List<SearchRow> sample(MVTable table) {
        MVMap<Long, VersionedValue<SearchRow>> map = ((MVPrimaryIndex) table.getScanIndex(null)).getMVMap();
        // Keeps H2 from reusing the space of the pages under this root.
        MVStore.TxCounter usage = map.getStore().registerVersionUsage();
        try {
            return sample(map.getRootPage());
        } finally {
            map.getStore().deregisterVersionUsage(usage);
        }
    }

    private static List<SearchRow> sample(Page<Long, VersionedValue<SearchRow>> root) {
        long size = root.getTotalCount();
        int count = (int) Math.min(size, SAMPLE_ROWS);
        List<SearchRow> rows = new ArrayList<>();
        // A fixed stride could fall in step with a pattern in the data.
        Random jitter = new Random(size);
        for (int i = 0; i < count; i++) {
            VersionedValue<SearchRow> entry =
                    StoreAccess.valueAt(root, i * size / count + jitter.nextLong(size / count));
            if (entry.getCommittedValue() != null) {
                rows.add(entry.getCommittedValue());
            }
        }
        return rows;
    }

    private static long logicalBytes(Value value) {
        if (value instanceof ValueCollectionBase collection) {
            return Stream.of(collection.getList())
                    .mapToLong(TableSizes::logicalBytes)
                    .sum();
        }
        int type = value.getValueType();
        if (DataType.isCharacterStringType(type) || DataType.isBinaryStringType(type)) {
            return 2 + value.octetLength();
        }
        return switch (type) {
            case Value.NULL -> 0;
            case Value.BOOLEAN -> 1;
            case Value.NUMERIC, Value.DECFLOAT, Value.UUID -> 16;
            case Value.JSON, Value.GEOMETRY, Value.JAVA_OBJECT -> 2 + value.getBytesNoCopy().length;
            default -> 8;
        };
    }

    /** Numbers take the width of their range within a segment, and all else a code and a dictionary entry. */
    private static Encoded encode(H2ValueType type, List<Value> values, long rows, double rowsPerSample) {
        dev.biengine.accelerator.value.Column longs = Values.encode(type, values.toArray());
        if (!(longs.domain().codec() instanceof Codec.Coded)) {
            LongSummaryStatistics segment = Arrays.stream(longs.values())
                    .limit((long) (8 + SEGMENT_ROWS / rowsPerSample))
                    .summaryStatistics();
            return new Encoded(rows * width((double) segment.getMax() - segment.getMin()), 0);
        }
        Map<Value, Long> counts = values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        double once = Collections.frequency(counts.values(), 1L);
        double twice = Collections.frequency(counts.values(), 2L);
        // Chao's estimate of the values that the sample has missed.
        double missed = Math.min(once * (once - 1) / (2 * (twice + 1)), once * (rowsPerSample - 1));
        double distinct = counts.size() + Math.max(0, missed);
        Layout layout = type.kind() == Kind.DECIMAL && type.precision() <= WideLayout.DIGITS
                ? new WideLayout(type, type.scale())
                : type.layout();
        double entryBytes = layout.width() != Layout.VARYING
                ? layout.width()
                : Integer.BYTES
                        + counts.keySet().stream()
                                .mapToLong(value -> layout.toBytes(value).length)
                                .average()
                                .orElseThrow();
        // Codes that count upwards take no room.
        double codeBytes = distinct > rows * 0.99 ? 0 : width(distinct - 1);
        double index = distinct * INDEX_BYTES_PER_ENTRY;
        return new Encoded(
                rows * codeBytes + distinct * entryBytes + index,
                ByteDictionary.seldomRepeat(distinct, rows) ? index : 0);
    }

    private static double width(double range) {
        return range == 0 ? 0 : range < 0x1p8 ? 1 : range < 0x1p16 ? 2 : range < 0x1p32 ? 4 : 8;
    }
}
