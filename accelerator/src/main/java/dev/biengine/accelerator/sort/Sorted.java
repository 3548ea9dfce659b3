package dev.biengine.accelerator.sort;

/**
 * Rows in order.
 *
 * @param sharedWords for each position, on how many leading words its row ties with the one before
 */
public record Sorted(int[] rows, int[] sharedWords) {
    /** The first position after {@code from} that does not tie with it on so many words. */
    public int endOfRun(int from, int words) {
        int end = words == 0 ? rows.length : from + 1;
        while (end < rows.length && sharedWords[end] >= words) {
            end++;
        }
        return end;
    }
}
