package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.memory.Shared;

/** A chunk and the format of its longs. Its cell holds it, and so does everyone who is reading it. */
public final class StoredChunk extends Shared {
    private final Chunk chunk;
    private final Format format;

    /** Takes over the chunk, and becomes a holder of the format. */
    public StoredChunk(Chunk chunk, Format format) {
        this.chunk = chunk;
        this.format = format;
        format.retain();
    }

    public Chunk chunk() {
        return chunk;
    }

    public Format format() {
        return format;
    }

    public boolean isIn(Format other) {
        return format.codec().equals(other.codec());
    }

    @Override
    protected void free() {
        chunk.close();
        format.close();
    }
}
