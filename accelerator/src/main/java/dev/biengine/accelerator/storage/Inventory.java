package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.storage.ResidentColumn.Encoding;
import dev.biengine.accelerator.storage.chunk.RunChunk;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.storage.dictionary.DerivedTables;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.value.Codec;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Counts the scans of a table's columns, and describes those that are resident. Thread-safe. */
final class Inventory {
    private record Hits(long count, Instant last) {}

    private final Map<Integer, Hits> hits = new ConcurrentHashMap<>();

    void countScan(int[] columns) {
        Hits one = new Hits(1, Instant.now());
        for (int column : columns) {
            hits.merge(column, one, (earlier, next) -> new Hits(earlier.count() + 1, next.last()));
        }
    }

    /** The caller holds the version. */
    List<ResidentColumn> of(Version version) {
        return Arrays.stream(version.residentColumns())
                .sorted()
                .boxed()
                .flatMap(column -> describe(version, column))
                .filter(column -> column.rows() > 0)
                .toList();
    }

    private Stream<ResidentColumn> describe(Version version, int column) {
        long rows = 0;
        long rowsInRuns = 0;
        long chunkBytes = 0;
        long dictionaryBytes = 0;
        List<DerivedTables.Description> remembered = List.of();
        Encoding encoding = Encoding.FRAME_OF_REFERENCE;
        for (Segment segment : version.segments()) {
            try (StoredChunk stored = segment.cell(column).pin()) {
                if (stored != null) {
                    rows += segment.rowCount();
                    rowsInRuns += stored.chunk() instanceof RunChunk ? segment.rowCount() : 0;
                    chunkBytes += stored.chunk().bytes();
                    if (stored.format().bytes() > dictionaryBytes
                            && stored.format().codec() instanceof Codec.Coded coded
                            && coded.dictionary() instanceof CachedDictionary dictionary) {
                        dictionaryBytes = dictionary.bytes();
                        remembered = dictionary.derived().remembered();
                    }
                    encoding = encodingOf(stored.format().codec());
                }
            }
        }
        Hits used = hits.get(column);
        ResidentColumn own = new ResidentColumn(
                column,
                encoding != Encoding.DICTIONARY && 2 * rowsInRuns > rows ? Encoding.RUN_LENGTH : encoding,
                rows,
                chunkBytes
                        + dictionaryBytes
                        - remembered.stream()
                                .mapToLong(DerivedTables.Description::bytes)
                                .sum(),
                used == null ? 0 : used.count(),
                used == null ? null : used.last(),
                null);
        return Stream.concat(
                Stream.of(own),
                remembered.stream()
                        .map(expression -> new ResidentColumn(
                                column,
                                Encoding.REMEMBERED,
                                own.rows(),
                                expression.bytes(),
                                expression.hits(),
                                expression.lastUsed(),
                                expression.text())));
    }

    private static Encoding encodingOf(Codec codec) {
        if (codec instanceof Codec.Coded) {
            return Encoding.DICTIONARY;
        }
        return codec instanceof Codec.FloatBits ? Encoding.FLOAT_BITS : Encoding.FRAME_OF_REFERENCE;
    }
}
