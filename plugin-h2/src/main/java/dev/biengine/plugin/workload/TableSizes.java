package dev.biengine.plugin.workload;

import dev.biengine.plugin.internals.StoreAccess;
import dev.biengine.plugin.value.H2ValueType;
import dev.biengine.plugin.value.ValueBytes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.h2.util.DateTimeUtils;
import org.h2.value.DataType;
import org.h2.value.Value;
import org.h2.value.ValueCollectionBase;
import org.h2.value.ValueDate;
import org.h2.value.ValueTime;
import org.h2.value.ValueTimestamp;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/**
 * A table's sizes, estimated from evenly spaced rows.
 *
 * @param logicalBytes uncompressed, as BigQuery counts each type
 * @param manifestBytes what the table takes in the cache beside its columns
 * @param columnBytes what each column that can be cached takes there, by name
 */
public record TableSizes(long logicalBytes, long manifestBytes, Map<String, Long> columnBytes) {
    private static final int SAMPLE_ROWS = 4096;
    private static final int SEGMENT_ROWS = 65_536;
    private static final int MAX_SCALE = 18;
    private static final double MANIFEST_BYTES_PER_ROW = 2.5;
    private static final int DICTIONARY_BYTES_PER_ENTRY = 12;

    /** Needs no sample. */
    public static long manifestBytesFor(long rows) {
        return Math.round(MANIFEST_BYTES_PER_ROW * rows);
    }

    public static TableSizes estimate(MVTable table, long rows) {
        List<SearchRow> sample = sample(table);
        if (sample.isEmpty()) {
            return new TableSizes(0, 0, Map.of());
        }
        double rowsPerSample = (double) rows / sample.size();
        double logical = 0;
        Map<String, Long> physical = new HashMap<>();
        for (Column column : table.getColumns()) {
            List<Value> values = sample.stream()
                    .map(row -> row.getValue(column.getColumnId()))
                    .filter(value -> value.getValueType() != Value.NULL)
                    .toList();
            logical += rowsPerSample
                    * values.stream().mapToLong(TableSizes::logicalBytes).sum();
            if (!values.isEmpty() && H2ValueType.isCacheable(column.getType())) {
                physical.put(column.getName(), Math.round(encodedBytes(values, rows, rowsPerSample)));
            }
        }
        return new TableSizes(Math.round(logical), manifestBytesFor(rows), physical);
    }

    /** In the cache, with all columns loaded. */
    public long physicalBytes() {
        return manifestBytes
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
    private static double encodedBytes(List<Value> values, long rows, double rowsPerSample) {
        List<BigDecimal> numbers =
                values.stream().map(TableSizes::number).filter(Objects::nonNull).toList();
        if (numbers.size() == values.size()) {
            int scale = numbers.stream()
                    .mapToInt(number -> number.stripTrailingZeros().scale())
                    .max()
                    .orElseThrow();
            List<BigDecimal> segment =
                    numbers.subList(0, (int) Math.min(numbers.size(), 8 + SEGMENT_ROWS / rowsPerSample));
            BigDecimal range = Collections.max(segment).subtract(Collections.min(segment));
            if (fitLongs(values, numbers, scale)) {
                return rows * width(range.doubleValue() * Math.pow(10, Math.max(0, scale)));
            }
        }
        Map<Value, Long> counts = values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        double once = Collections.frequency(counts.values(), 1L);
        double twice = Collections.frequency(counts.values(), 2L);
        // Chao's estimate of the values that the sample has missed.
        double missed = Math.min(once * (once - 1) / (2 * (twice + 1)), once * (rowsPerSample - 1));
        double distinct = counts.size() + Math.max(0, missed);
        double entryBytes = counts.keySet().stream()
                .mapToLong(TableSizes::entryBytes)
                .average()
                .orElseThrow();
        return rows * width(distinct - 1) + distinct * (entryBytes + DICTIONARY_BYTES_PER_ENTRY);
    }

    /** A float always does, by its bits. A decimal must at its own scale. */
    private static boolean fitLongs(List<Value> values, List<BigDecimal> numbers, int leastScale) {
        int type = values.get(0).getValueType();
        int scale = type == Value.NUMERIC ? numbers.get(0).scale() : Math.max(0, leastScale);
        return type == Value.REAL
                || type == Value.DOUBLE
                || (scale <= MAX_SCALE
                        && numbers.stream()
                                .allMatch(number -> (type != Value.NUMERIC || number.scale() == scale)
                                        && Math.abs(number.doubleValue()) * Math.pow(10, scale) <= Long.MAX_VALUE));
    }

    private static long entryBytes(Value value) {
        if (!DataType.isCharacterStringType(value.getValueType())) {
            return ValueBytes.of(value).length;
        }
        String text = value.getString();
        return (long) text.length() * (text.chars().allMatch(character -> character <= 0xFF) ? 1 : 2);
    }

    private static @Nullable BigDecimal number(Value value) {
        return switch (value.getValueType()) {
            case Value.BOOLEAN, Value.TINYINT, Value.SMALLINT, Value.INTEGER, Value.BIGINT, Value.NUMERIC ->
                value.getBigDecimal();
            case Value.REAL, Value.DOUBLE, Value.DECFLOAT ->
                Double.isFinite(value.getDouble()) ? value.getBigDecimal() : BigDecimal.valueOf(Long.MAX_VALUE);
            case Value.DATE ->
                BigDecimal.valueOf(DateTimeUtils.absoluteDayFromDateValue(((ValueDate) value).getDateValue()));
            case Value.TIME -> BigDecimal.valueOf(((ValueTime) value).getNanos(), 9);
            case Value.TIMESTAMP -> {
                ValueTimestamp time = (ValueTimestamp) value;
                long day = DateTimeUtils.absoluteDayFromDateValue(time.getDateValue());
                yield BigDecimal.valueOf(day * DateTimeUtils.SECONDS_PER_DAY)
                        .add(BigDecimal.valueOf(time.getTimeNanos(), 9));
            }
            default -> null;
        };
    }

    private static double width(double range) {
        return range == 0 ? 0 : range < 0x1p8 ? 1 : range < 0x1p16 ? 2 : range < 0x1p32 ? 4 : 8;
    }
}
