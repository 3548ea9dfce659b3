package dev.biengine.accelerator.storage.chunk;

import java.util.List;

/**
 * A part of a chunk's next edition.
 *
 * @param kept whether {@code from} and {@code to} number the chunk's own rows, and not the fresh ones
 */
public record Span(boolean kept, int from, int to) {
    public int rowCount() {
        return to - from;
    }

    public static int rowCount(List<Span> spans) {
        return spans.stream().mapToInt(Span::rowCount).sum();
    }
}
