package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.engine.Database;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.FileStore;
import org.jspecify.annotations.Nullable;

/** The non-public parts of a database's file. Resolved on first use: linking {@code Database} loads patched classes. */
public final class StoreAccess {
    private static final VarHandle PASSWORD_HASH = Members.field(Database.class, "filePasswordHash", byte[].class);
    private static final VarHandle CHUNKS = Members.field(FileStore.class, "chunks", ConcurrentHashMap.class);

    private StoreAccess() {}

    /** Null unless the file is encrypted. The password itself is wiped once the file is open. */
    public static byte @Nullable [] filePasswordHash(Database database) {
        return (byte[]) PASSWORD_HASH.get(database);
    }

    /** Those that the file still has, and any that are about to be written. */
    public static List<Chunk<?>> chunks(FileStore<?> file) {
        return ((ConcurrentHashMap<?, ?>) CHUNKS.get(file))
                .values().stream().<Chunk<?>>map(chunk -> (Chunk<?>) chunk).toList();
    }
}
