package dev.biengine.plugin.beside;

import dev.biengine.plugin.internals.StoreAccess;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;

/**
 * How far a database's file had come at one moment. H2 gives its files no identity and we may not write one, so this
 * is what tells that file, then or later, from a new one, an earlier backup, or a copy that went its own way.
 *
 * @param created when the file was, in milliseconds since 1970
 * @param version of its latest chunk
 * @param written when that chunk was, in milliseconds since {@code created}, which never fall from chunk to chunk
 * @param taken when the mark was, in milliseconds since 1970
 */
record StoreMark(long created, long version, long written, long taken) {
    /** H2 dates a chunk before it is written. */
    private static final long WRITE_MILLIS = TimeUnit.SECONDS.toMillis(10);

    static StoreMark of(MVStore store) {
        FileStore<?> file = store.getFileStore();
        long taken = System.currentTimeMillis();
        long version = file.lastChunkVersion();
        long written = StoreAccess.chunks(file).stream()
                .filter(chunk -> chunk.version <= version)
                .mapToLong(chunk -> chunk.time)
                .max()
                .orElse(0);
        return new StoreMark(file.getCreationTime(), version, written, taken);
    }

    static StoreMark read(DataInput in) throws IOException {
        return new StoreMark(in.readLong(), in.readLong(), in.readLong(), in.readLong());
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(created);
        out.writeLong(version);
        out.writeLong(written);
        out.writeLong(taken);
    }

    /** Whether the store is the one that was marked, whatever has been written to it since. */
    boolean leadsTo(MVStore store) {
        FileStore<?> file = store.getFileStore();
        if (file.getCreationTime() != created) {
            // Compacting makes a new file, which goes on from the old one's version. Any other starts at 0.
            return file.getCreationTime() >= taken && firstVersion(file) >= Math.max(version, 1);
        }
        return file.lastChunkVersion() >= version
                && StoreAccess.chunks(file).stream().allMatch(this::agreesWith);
    }

    private boolean agreesWith(Chunk<?> chunk) {
        if (chunk.version > version) {
            return chunk.time >= Math.max(written, taken - created - WRITE_MILLIS);
        }
        return chunk.version == version ? chunk.time == written : chunk.time <= written;
    }

    /** Each version is one chunk, and each file numbers its chunks from 1. */
    private static long firstVersion(FileStore<?> file) {
        return StoreAccess.chunks(file).stream()
                .mapToLong(chunk -> chunk.version - chunk.id)
                .min()
                .orElse(0);
    }
}
