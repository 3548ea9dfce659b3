package dev.biengine.accelerator.storage.memory;

import java.util.function.LongConsumer;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * An Arrow buffer that is read and written by address, without bounds checks. Its owner must be kept from closing it
 * meanwhile, by being {@link Shared}.
 */
public final class Block implements AutoCloseable {
    private final ArrowBuf buffer;
    private final LongConsumer whenFreed;
    private long address;

    Block(ArrowBuf buffer, LongConsumer whenFreed) {
        this.whenFreed = whenFreed;
        this.buffer = buffer;
        this.address = buffer.memoryAddress();
    }

    /** Arrow's default would round each buffer up to a power of two. */
    static BufferAllocator newAllocator(long limit) {
        return new RootAllocator(AllocationListener.NOOP, limit, size -> size);
    }

    /** The eight bytes at any address, aligned or not, with the first as the lowest. */
    public static long word(long address) {
        long word = MemoryUtil.getLong(address);
        return MemoryUtil.LITTLE_ENDIAN ? word : Long.reverseBytes(word);
    }

    public static void putWord(long address, long word) {
        MemoryUtil.putLong(address, MemoryUtil.LITTLE_ENDIAN ? word : Long.reverseBytes(word));
    }

    /** Throws once closed, so that a holder's mistake fails its query and not the JVM. */
    public long address() {
        if (address == 0) {
            throw new IllegalStateException("Already freed");
        }
        return address;
    }

    public long bytes() {
        return buffer.capacity();
    }

    @Override
    public void close() {
        long bytes = bytes();
        address = 0;
        buffer.close();
        whenFreed.accept(bytes);
    }
}
