package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.TextRun;
import java.util.Arrays;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * Consecutive entries of a text dictionary in one block that never moves, so that they are read without a lock. The
 * bytes grow from the start, and from the end grows a list of where each entry ends and whether it is wide.
 */
final class TextPage implements AutoCloseable {
    /** The first entry's start, and the padding that lets a comparison read whole words. */
    private static final int OVERHEAD = Integer.BYTES + Long.BYTES;

    private static final int WIDE = Integer.MIN_VALUE;

    private final Block block;
    private final int capacity;
    private final int firstCode;
    private int endCode;
    private boolean hasWide;

    TextPage(int firstCode, int preferredBytes, TextKey first, Reservation reservation) {
        this.capacity =
                Math.max(preferredBytes, (first.bytes().length + OVERHEAD + 2 * Integer.BYTES) & -Integer.BYTES);
        this.block = reservation.allocate(capacity);
        this.firstCode = firstCode;
        this.endCode = firstCode;
        MemoryUtil.putInt(slot(firstCode - 1), 0);
    }

    int endCode() {
        return endCode;
    }

    int capacity() {
        return capacity;
    }

    boolean tryAdd(TextKey key) {
        int start = end(endCode - 1);
        int length = key.bytes().length;
        if ((long) start + length + OVERHEAD + (endCode - firstCode + 1L) * Integer.BYTES > capacity) {
            return false;
        }
        MemoryUtil.copyToMemory(key.bytes(), 0, block.address() + start, length);
        MemoryUtil.putInt(slot(endCode), (start + length) | (key.wide() ? WIDE : 0));
        hasWide |= key.wide();
        endCode++;
        return true;
    }

    boolean holds(int code, TextKey key) {
        return length(code) == key.bytes().length && isWide(code) == key.wide() && key.isAt(address(code));
    }

    String text(int code) {
        return TextKey.decode(bytes(code, code + 1), isWide(code));
    }

    TextRun texts(int from, int to) {
        int[] offsets = new int[to - from + 1];
        if (!hasWide) {
            int start = end(from - 1);
            Arrays.setAll(offsets, i -> end(from + i - 1) - start);
            return new TextRun(TextKey.decode(bytes(from, to), false), offsets);
        }
        StringBuilder characters = new StringBuilder();
        for (int code = from; code < to; code++) {
            offsets[code - from + 1] = characters.append(text(code)).length();
        }
        return new TextRun(characters.toString(), offsets);
    }

    void hashes(int from, int count, long[] hashes) {
        byte[] bytes = bytes(from, from + count);
        int start = 0;
        for (int i = 0; i < count; i++) {
            int end = start + length(from + i);
            hashes[i] = TextKey.hash(bytes, start, end);
            start = end;
        }
    }

    byte[] bytes(int from, int to) {
        byte[] bytes = new byte[end(to - 1) - end(from - 1)];
        MemoryUtil.copyFromMemory(address(from), bytes, 0, bytes.length);
        return bytes;
    }

    /** Orders two entries as {@link String#compareTo} does. */
    int compare(int code, TextPage other, int otherCode) {
        if (isWide(code) != other.isWide(otherCode)) {
            return text(code).compareTo(other.text(otherCode));
        }
        long address = address(code);
        long otherAddress = other.address(otherCode);
        int common = Math.min(length(code), other.length(otherCode));
        for (int i = 0; i < common; i += Long.BYTES) {
            long difference = Block.word(address + i) ^ Block.word(otherAddress + i);
            if (difference != 0) {
                int at = i + Long.numberOfTrailingZeros(difference) / Byte.SIZE;
                if (at < common) {
                    return Byte.compareUnsigned(
                            MemoryUtil.getByte(address + at), MemoryUtil.getByte(otherAddress + at));
                }
            }
        }
        return length(code) - other.length(otherCode);
    }

    @Override
    public void close() {
        block.close();
    }

    private long address(int code) {
        return block.address() + end(code - 1);
    }

    int length(int code) {
        return end(code) - end(code - 1);
    }

    private int end(int code) {
        return MemoryUtil.getInt(slot(code)) & ~WIDE;
    }

    private boolean isWide(int code) {
        return (MemoryUtil.getInt(slot(code)) & WIDE) != 0;
    }

    private long slot(int code) {
        return block.address() + capacity - (code - firstCode + 2L) * Integer.BYTES;
    }
}
