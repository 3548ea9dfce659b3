package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.ComputedRows;
import dev.biengine.accelerator.storage.segment.Edition;
import dev.biengine.accelerator.storage.segment.Edition.Piece;
import dev.biengine.plugin.tuning.Core;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a view's contents, sharing each earlier part whose segments are still in the fact table while no other table
 * has changed. Inserts, updates and deletes are all alike to it.
 *
 * <p>A part is one segment where that is cheap. Where a segment has many groups for its rows, or the other tables are
 * large, parts double in length from the end of the table, where most writes land, towards its start.
 */
final class Refresh {
    /** A query should have this many times fewer rows to read in the view than in its table. */
    private static final int REDUCTION = 64;

    /** The rows of a part pass through the heap. */
    private static final int MAX_PART_ROWS = 1 << 18;

    /** So few stored rows are never worth combining. */
    private static final int FEW_ROWS = 1 << 12;

    private final Recipe recipe;
    private final String signature;
    private final List<Edition> editions;
    private final int factTable;
    private final List<Piece> pieces;
    private final @Nullable Contents earlier;
    /** The earlier parts that still hold, by the number of pieces up to their end. */
    private final Map<Integer, Part> kept = new HashMap<>();

    private long bytesScanned;

    /** The earlier contents have the same signature, and are held while this is used. */
    Refresh(Recipe recipe, String signature, List<Edition> editions, @Nullable Contents earlier) {
        this.recipe = recipe;
        this.signature = signature;
        this.editions = editions;
        factTable = recipe.factTable(editions);
        pieces = factTable < 0 ? List.of() : editions.get(factTable).pieces();
        this.earlier = earlier != null && canShare(earlier) ? earlier : null;
        if (this.earlier != null) {
            Map<Piece, Integer> places = new HashMap<>();
            pieces.forEach(piece -> places.put(piece, places.size()));
            for (Part part : this.earlier.parts()) {
                int start = places.getOrDefault(part.pieces().get(0), pieces.size());
                int end = start + part.pieces().size();
                if (end <= pieces.size() && pieces.subList(start, end).equals(part.pieces())) {
                    kept.put(end, part);
                }
            }
        }
    }

    private boolean canShare(Contents contents) {
        // Small parts pile up, each with its own copy of the groups, until all are computed anew.
        boolean fragmented =
                isGrouped() && contents.rows().estimatedRowCount() > 2 * contents.rowsWhenWhole() + FEW_ROWS;
        return factTable >= 0
                && factTable == contents.factTable()
                && !fragmented
                && IntStream.range(0, editions.size())
                        .allMatch(table -> table == factTable
                                || editions.get(table)
                                        .equals(contents.editions().get(table)));
    }

    /** How many rows the view's tables have. */
    long allRows() {
        return editions.stream().mapToLong(Edition::rowCount).sum();
    }

    /** How many of them must be read. */
    long rowsToRead() {
        return allRows()
                - kept.values().stream()
                        .mapToLong(part -> rowsOf(part.pieces()))
                        .sum();
    }

    /** The caller must close the rows of the result. */
    Contents run(ColumnCache cache) {
        try (ComputedRows.Builder<Part> builder = earlier == null || kept.isEmpty()
                ? ComputedRows.builder(cache, recipe.types(), recipe.statement())
                : earlier.rows().successor(recipe.statement())) {
            List<Part> parts = factTable < 0 ? List.of(add(builder, List.of(), recipe.computeAll())) : parts(builder);
            ComputedRows<Part> rows = builder.build(parts);
            long rowsWhenWhole = earlier == null || kept.isEmpty() ? rows.estimatedRowCount() : earlier.rowsWhenWhole();
            return new Contents(signature, editions, factTable, parts, rows, rowsWhenWhole);
        }
    }

    /** What {@link #run} has read. */
    long bytesScanned() {
        return bytesScanned;
    }

    private List<Part> parts(ComputedRows.Builder<Part> builder) {
        long toRow = rowsOf(pieces);
        long otherRows = allRows() - toRow;
        Deque<Part> parts = new ArrayDeque<>();
        int length = 1;
        for (int end = pieces.size(); end > 0; end -= parts.getFirst().pieces().size()) {
            Part part = kept.get(end);
            if (part != null) {
                builder.keep(part);
                length = 1;
            } else {
                int start = end - 1;
                while (start > 0 && end - start < length && !kept.containsKey(start)) {
                    start--;
                }
                List<Piece> changed = List.copyOf(pieces.subList(start, end));
                long read = rowsOf(changed);
                QueryResult<@Nullable Object[]> result = recipe.compute(factTable, toRow - read, toRow);
                part = add(builder, changed, result);
                long stored = result.rows().size();
                boolean tooShort = read < otherRows || (isGrouped() && read < REDUCTION * stored);
                length = tooShort && stored < MAX_PART_ROWS ? 2 * changed.size() : length;
            }
            parts.addFirst(part);
            toRow -= rowsOf(part.pieces());
        }
        return List.copyOf(parts);
    }

    private Part add(ComputedRows.Builder<Part> builder, List<Piece> from, QueryResult<@Nullable Object[]> result) {
        Part part = new Part(from, result.bytesScanned());
        bytesScanned += result.bytesScanned();
        builder.add(part, result.rows());
        return part;
    }

    private boolean isGrouped() {
        Core core = recipe.core();
        return core != null && core.isGrouped();
    }

    private static long rowsOf(List<Piece> pieces) {
        return new Edition(pieces).rowCount();
    }
}
