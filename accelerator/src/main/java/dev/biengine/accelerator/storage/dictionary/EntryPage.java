package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.value.Layout;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * Consecutive entries of a dictionary in one block that never moves, so that they are read without a lock. The bytes
 * grow from the start; unless all entries have one width, a list of where each ends grows from the end.
 */
final class EntryPage implements AutoCloseable {
    /** The first entry's start, and the padding that lets whole words be read. */
    private static final int OVERHEAD = Integer.BYTES + Long.BYTES;

    /** Up to here, a loop over words is faster than a call that copies. */
    private static final int SHORT_BYTES = 32;

    private final Block block;
    private final int capacity;
    private final int firstCode;
    private final int width;
    private int endCode;

    EntryPage(int firstCode, int width, int preferredBytes, int firstLength, Blocks blocks) {
        this.capacity = Math.max(preferredBytes, (firstLength + OVERHEAD + 2 * Integer.BYTES) & -Integer.BYTES);
        this.block = blocks.allocate(capacity);
        this.firstCode = firstCode;
        this.endCode = firstCode;
        this.width = width;
        MemoryUtil.putInt(slot(firstCode - 1), 0);
    }

    int endCode() {
        return endCode;
    }

    int capacity() {
        return capacity;
    }

    boolean tryAdd(byte[] bytes, int from, int to) {
        int start = end(endCode - 1);
        long slots = width == Layout.VARYING ? endCode - firstCode + 1L : 0;
        if ((long) start + (to - from) + OVERHEAD + slots * Integer.BYTES > capacity) {
            return false;
        }
        MemoryUtil.copyToMemory(bytes, from, block.address() + start, to - from);
        if (width == Layout.VARYING) {
            MemoryUtil.putInt(slot(endCode), start + (to - from));
        }
        endCode++;
        return true;
    }

    /** The array is as for {@link Words}. */
    boolean holds(int code, byte[] bytes, int from, int to) {
        int start = end(code - 1);
        if (end(code) - start != to - from) {
            return false;
        }
        long address = block.address() + start - from;
        for (int at = from; at < to; at += Long.BYTES) {
            long difference = Words.get(bytes, at) ^ Block.word(address + at);
            if (difference != 0) {
                return at + Long.numberOfTrailingZeros(difference) / Byte.SIZE >= to;
            }
        }
        return true;
    }

    /** Adds {@code count} entries to an arena, and puts their spans at {@code offset}. */
    void read(int code, int count, Arena arena, long[] spans, int offset) {
        int first = end(code - 1);
        int length = end(code + count - 1) - first;
        byte[] bytes = arena.room(length);
        int start = arena.size();
        long address = block.address() + first;
        if (length <= SHORT_BYTES) {
            for (int i = 0; i < length; i += Long.BYTES) {
                Words.put(bytes, start + i, Block.word(address + i));
            }
        } else {
            MemoryUtil.copyFromMemory(address, bytes, start, length);
        }
        arena.commit(start + length);
        int shift = start - first;
        long ends = slot(code);
        if (width == Layout.VARYING) {
            for (int i = 0; i < count; i++) {
                int end = MemoryUtil.getInt(ends - (long) Integer.BYTES * i) + shift;
                spans[offset + i] = Arena.span(start, end);
                start = end;
            }
        } else {
            for (int i = 0; i < count; i++, start += width) {
                spans[offset + i] = Arena.span(start, start + width);
            }
        }
    }

    byte[] bytes(int code) {
        byte[] bytes = new byte[length(code)];
        MemoryUtil.copyFromMemory(address(code), bytes, 0, bytes.length);
        return bytes;
    }

    /** Orders two entries by their unsigned bytes. */
    int compare(int code, EntryPage other, int otherCode) {
        long address = address(code);
        long otherAddress = other.address(otherCode);
        int common = Math.min(length(code), other.length(otherCode));
        for (int i = 0; i < common; i += Long.BYTES) {
            long difference = Block.word(address + i) ^ Block.word(otherAddress + i);
            int at = i + Long.numberOfTrailingZeros(difference) / Byte.SIZE;
            if (difference != 0 && at < common) {
                return Byte.compareUnsigned(MemoryUtil.getByte(address + at), MemoryUtil.getByte(otherAddress + at));
            }
        }
        return length(code) - other.length(otherCode);
    }

    int length(int code) {
        return end(code) - end(code - 1);
    }

    @Override
    public void close() {
        block.close();
    }

    private long address(int code) {
        return block.address() + end(code - 1);
    }

    private int end(int code) {
        return width == Layout.VARYING ? MemoryUtil.getInt(slot(code)) : (code - firstCode + 1) * width;
    }

    private long slot(int code) {
        return block.address() + capacity - (code - firstCode + 2L) * Integer.BYTES;
    }
}
