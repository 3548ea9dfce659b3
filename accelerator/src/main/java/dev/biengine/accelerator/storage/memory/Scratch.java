package dev.biengine.accelerator.storage.memory;

import org.apache.arrow.memory.BufferAllocator;

/** Memory for passing use, which its user has reserved for its statement. */
public final class Scratch implements Blocks {
    private final BufferAllocator allocator = Block.newAllocator(Long.MAX_VALUE);

    @Override
    public Block allocate(long bytes) {
        return new Block(allocator.buffer(bytes), freed -> {});
    }

    public long usedBytes() {
        return allocator.getAllocatedMemory();
    }
}
