package dev.biengine.accelerator.storage.load;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.Bounds;
import dev.biengine.accelerator.storage.RowStream;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Summary;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Serves one statement's segments from whichever of their chunks are resident, and reads the other columns from its
 * tree, a few batches at a time, into chunks that last for those batches.
 */
record SegmentStreams(
        Columns table,
        Version version,
        RowTree tree,
        int[] columns,
        Format[] formats,
        StatementContext context,
        Runnable onTreeRead) {
    /** Few enough for a piece to be scanned while it is still in the processor's cache. */
    private static final int BATCHES_PER_PIECE = 4;

    RowStream of(Selection.Wanted segment, Summary[] summaries) {
        return new RowStream() {
            @Override
            public Bounds bounds(int index) {
                return summaries[index].statistics();
            }

            @Override
            public void read(int from, int to, Consumer<Slice> pieces) {
                scan(segment, from, to, pieces);
            }
        };
    }

    private void scan(Selection.Wanted segment, int from, int to, Consumer<Slice> pieces) {
        Map<Integer, StoredChunk> resident = new LinkedHashMap<>();
        try {
            for (int i = 0; i < columns.length; i++) {
                StoredChunk stored = segment.cells()[i].pinIn(formats[i]);
                if (stored != null) {
                    resident.put(columns[i], stored);
                }
            }
            if (resident.size() == columns.length) {
                Chunk[] chunks =
                        resident.values().stream().map(StoredChunk::chunk).toArray(Chunk[]::new);
                pieces.accept(new Slice(chunks, from, to));
                return;
            }
            onTreeRead.run();
            int pieceRows =
                    Math.min(to - from, BATCHES_PER_PIECE * context.settings().batchRows());
            try (QueryMemory buffers = context.newStage()) {
                // Each column has a buffer and a chunk.
                buffers.reserve(RowReader.batchBytes(tree) + 2L * Longs.BYTES_PER_ROW * pieceRows * columns.length);
                RowReader reader = new RowReader(
                        tree,
                        (column, memory) -> new ColumnBuffer(table.ladder(column), formats[indexOf(column)], memory),
                        false,
                        RowReader.MAX_COLUMNS_PER_PASS,
                        pieceRows,
                        context);
                for (int start = from; start < to; start += pieceRows) {
                    scanPiece(segment.firstRow(), start, Math.min(to, start + pieceRows), resident, reader, pieces);
                }
            }
        } finally {
            resident.values().forEach(StoredChunk::close);
        }
    }

    private void scanPiece(
            int firstRow,
            int from,
            int to,
            Map<Integer, StoredChunk> resident,
            RowReader reader,
            Consumer<Slice> pieces) {
        Chunk[] chunks = new Chunk[columns.length];
        try {
            Longs copied = new Longs();
            resident.forEach((column, stored) -> {
                copied.truncate(0);
                stored.chunk().appendTo(copied, from, to);
                chunks[indexOf(column)] = Chunk.encode(copied, 0, to - from, table.scratch());
            });
            reader.read(
                    Arrays.stream(columns)
                            .filter(column -> !resident.containsKey(column))
                            .toArray(),
                    () -> reader.addRows(version, firstRow + from, firstRow + to),
                    (column, rows) -> {
                        if (!rows.format().equals(formats[indexOf(column)])) {
                            throw new IllegalStateException("A row does not fit the format that its summary names");
                        }
                        chunks[indexOf(column)] = Chunk.encode(rows.rows(), 0, to - from, table.scratch());
                    });
            pieces.accept(new Slice(chunks, 0, to - from));
        } finally {
            Arrays.stream(chunks).filter(Objects::nonNull).forEach(Chunk::close);
        }
    }

    private int indexOf(int column) {
        int index = 0;
        while (columns[index] != column) {
            index++;
        }
        return index;
    }
}
