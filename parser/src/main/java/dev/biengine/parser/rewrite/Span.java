package dev.biengine.parser.rewrite;

import java.util.stream.IntStream;

/** The tokens from {@code start} up to but excluding {@code end}. */
public record Span(int start, int end) {
    int size() {
        return end - start;
    }

    boolean contains(int index) {
        return index >= start && index < end;
    }

    IntStream indexes() {
        return IntStream.range(start, end);
    }
}
