package dev.biengine.accelerator.value;

/** Consecutive strings, joined: string {@code i} lies between {@code offsets[i]} and {@code offsets[i + 1]}. */
public record TextRun(String characters, int[] offsets) {
    public int size() {
        return offsets.length - 1;
    }
}
