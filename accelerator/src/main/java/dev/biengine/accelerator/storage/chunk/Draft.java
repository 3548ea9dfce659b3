package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Blocks;
import java.util.function.Function;

/**
 * A chunk whose encoding has been chosen, and which has no memory yet. Valid while its rows are.
 *
 * @param writer fills a block of {@code bytes}, and takes it over
 */
public record Draft(Statistics statistics, long bytes, Function<Block, Chunk> writer) {
    /** The rows {@code from} up to {@code to}, at least one, in the way that is fastest to scan. */
    public static Draft of(Longs rows, int from, int to) {
        Statistics statistics = Statistics.of(rows, from, to);
        int maxRuns = PackedChunk.canHold(statistics) ? RunChunk.maxRuns(to - from) : Integer.MAX_VALUE;
        RunChunk.Builder runs = new RunChunk.Builder(maxRuns, 0);
        return runs.add(rows, from, to)
                ? new Draft(statistics, runs.bytes(), runs::build)
                : PackedChunk.draft(rows, from, to, statistics);
    }

    /** The same for codes, which count upwards where values do not repeat. */
    public static Draft ofCodes(Longs rows, int from, int to) {
        RunChunk.Builder runs = new RunChunk.Builder(RunChunk.maxRuns(to - from), 1);
        return runs.add(rows, from, to)
                ? new Draft(Statistics.of(rows, from, to), runs.bytes(), runs::build)
                : of(rows, from, to);
    }

    public Chunk build(Blocks blocks) {
        return writer.apply(blocks.allocate(bytes));
    }
}
