package dev.biengine.accelerator.storage.memory;

import dev.biengine.accelerator.runtime.QueryMemory;
import org.apache.arrow.memory.BufferAllocator;

/** Memory for passing use, which its user has reserved for its statement. */
public final class Scratch implements Blocks {
    private static final BufferAllocator OF_STATEMENTS = Block.newAllocator(Long.MAX_VALUE);

    private final BufferAllocator allocator = Block.newAllocator(Long.MAX_VALUE);

    /** Blocks that are reserved as they are allocated. They must be closed before the memory is. */
    public static Blocks reservingFrom(QueryMemory memory) {
        return bytes -> {
            memory.reserve(bytes);
            return new Block(OF_STATEMENTS.buffer(bytes), memory::release);
        };
    }

    @Override
    public Block allocate(long bytes) {
        return new Block(allocator.buffer(bytes), freed -> {});
    }

    public long usedBytes() {
        return allocator.getAllocatedMemory();
    }
}
