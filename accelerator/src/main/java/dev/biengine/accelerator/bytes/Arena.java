package dev.biengine.accelerator.bytes;

import dev.biengine.accelerator.host.DeclinedException;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The byte strings of one thread's batch, one after the other. A <em>span</em> is a long that names one by its start and
 * end, and stays valid until {@link #clear}. The array has room for a word to be read or written past any of them.
 */
public final class Arena {
    /** The most bytes in a batch, which is below the longest string that the host allows. */
    public static final int MAX_BYTES = 1_000_000_000;

    private static final int PADDING = 2 * Long.BYTES;

    private static final int ASCII_STEP = 4096;

    /** Up to here, a loop over words is faster than a call that copies. */
    private static final int SHORT_BYTES = 32;

    private final LongConsumer reserve;
    private byte[] bytes = new byte[PADDING];
    private int size;

    /** The bytes before this are ASCII. */
    private int asciiEnd;

    private boolean hasOtherBytes;

    /** {@code reserve} is told of each growth before it happens. */
    public Arena(LongConsumer reserve) {
        this.reserve = reserve;
    }

    public static long span(int start, int end) {
        return (long) start << Integer.SIZE | end;
    }

    public static int start(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    public static int end(long span) {
        return (int) span;
    }

    public static int length(long span) {
        return end(span) - start(span);
    }

    /** Valid for reading what it has now, and for writing until more room is asked for. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
        asciiEnd = 0;
        hasOtherBytes = false;
    }

    /** The array, with room for so many bytes after {@link #size}. */
    public byte[] room(long more) {
        if (size + more + PADDING > bytes.length) {
            grow(size + more + PADDING);
        }
        return bytes;
    }

    /** Takes in what the caller has written after {@link #size}, and returns its span. */
    public long commit(int end) {
        long span = span(size, end);
        size = end;
        return span;
    }

    /** The span of all that was added since the size was {@code start}. */
    public long since(int start) {
        return span(start, size);
    }

    public long add(byte[] string) {
        System.arraycopy(string, 0, room(string.length), size, string.length);
        return commit(size + string.length);
    }

    public void add(char ascii) {
        room(1)[size++] = (byte) ascii;
    }

    /** Adds some of its own bytes once more. */
    public void repeat(int from, int to) {
        byte[] array = room(to - from);
        if (to - from <= SHORT_BYTES) {
            for (int i = 0; i < to - from; i += Long.BYTES) {
                Words.put(array, size + i, Words.get(array, from + i));
            }
        } else {
            System.arraycopy(array, from, array, size, to - from);
        }
        size += to - from;
    }

    public void repeat(long span) {
        repeat(start(span), end(span));
    }

    /** Most batches are ASCII throughout, which one pass finds out for all their strings. */
    public boolean isAscii(int from, int to) {
        return to <= asciiEnd || extendAscii(to) || Words.isAscii(bytes, from, to);
    }

    /** Whether a text is the same in {@link Cesu8} and in UTF-8. */
    public boolean isAlsoUtf8(long text) {
        return isAscii(start(text), end(text)) || Cesu8.isAlsoUtf8(bytes, start(text), end(text));
    }

    /** These three are as in {@link Cesu8}. */
    public int characters(int from, int to) {
        return to <= asciiEnd || extendAscii(to) ? to - from : Cesu8.length(bytes, from, to);
    }

    public int skip(int from, int to, long count) {
        return to <= asciiEnd || extendAscii(to)
                ? (int) Math.min(to, from + count)
                : Cesu8.skip(bytes, from, to, count);
    }

    public int skipBack(int from, int to, long count) {
        return to <= asciiEnd || extendAscii(to)
                ? (int) Math.max(from, to - count)
                : Cesu8.skipBack(bytes, from, to, count);
    }

    /** Orders two strings by their unsigned bytes. */
    public int compare(long left, long right) {
        return Words.compare(bytes, start(left), end(left), bytes, start(right), end(right));
    }

    private boolean extendAscii(int to) {
        if (!hasOtherBytes) {
            int end = Math.min(size, to + ASCII_STEP);
            hasOtherBytes = !Words.isAscii(bytes, asciiEnd, end);
            asciiEnd = hasOtherBytes ? asciiEnd : end;
        }
        return !hasOtherBytes;
    }

    private void grow(long needed) {
        if (needed > MAX_BYTES) {
            throw DeclinedException.tooLarge("A batch of values has more than " + MAX_BYTES + " bytes");
        }
        int larger = (int) Math.min(MAX_BYTES, Math.max(needed, 2L * bytes.length));
        // The whole size, since the old array lives beside its copy.
        reserve.accept(larger);
        bytes = Arrays.copyOf(bytes, larger);
    }
}
