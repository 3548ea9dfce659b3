package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.engine.Database;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.Page;
import org.h2.mvstore.cache.CacheLongKeyLIRS;
import org.jspecify.annotations.Nullable;

/** The non-public parts of a database's file. Resolved on first use: linking {@code Database} loads patched classes. */
public final class StoreAccess {
    private static final VarHandle PASSWORD_HASH = Members.field(Database.class, "filePasswordHash", byte[].class);
    private static final VarHandle CHUNKS = Members.field(FileStore.class, "chunks", ConcurrentHashMap.class);
    private static final VarHandle PAGE_CACHE = Members.field(FileStore.class, "cache", CacheLongKeyLIRS.class);
    private static final MethodHandle ENTRY_COUNT = Members.method(Page.class, "getCounts", long.class, int.class);

    private StoreAccess() {}

    /** Null unless the file is encrypted. The password itself is wiped once the file is open. */
    public static byte @Nullable [] filePasswordHash(Database database) {
        return (byte[]) PASSWORD_HASH.get(database);
    }

    /**
     * Reads a page without letting H2's cache outgrow CACHE_SIZE. At a use, that cache takes back an evicted page that
     * the JVM has not collected yet, and evicts nothing for it, so a second pass over a table would pin all of it. Hence
     * this read counts as no use, and leaves no trail of evicted pages for H2's own next scan.
     */
    @SuppressWarnings("unchecked")
    public static <K, V> Page<K, V> childPage(Page<K, V> branch, int index) {
        long position = branch.getChildPagePos(index);
        CacheLongKeyLIRS<?> cache = DataUtils.isPageSaved(position)
                ? (CacheLongKeyLIRS<?>) PAGE_CACHE.get(branch.map.getStore().getFileStore())
                : null;
        if (cache == null) {
            return branch.getChildPage(index);
        }
        Page<K, V> page = (Page<K, V>) cache.peek(position);
        if (page == null) {
            page = branch.getChildPage(index);
            boolean hasOverflowed = cache.sizeNonResident() > 0;
            if (hasOverflowed && page.isLeaf()) {
                cache.remove(position);
            }
        }
        return page;
    }

    /** The value of the entry that has so many before it, read through {@link #childPage}. */
    public static <K, V> V valueAt(Page<K, V> root, long entriesBefore) {
        Page<K, V> page = root;
        long rest = entriesBefore;
        while (!page.isLeaf()) {
            int child = 0;
            for (; rest >= entryCount(page, child); child++) {
                rest -= entryCount(page, child);
            }
            page = childPage(page, child);
        }
        return page.getValue((int) rest);
    }

    private static long entryCount(Page<?, ?> branch, int child) {
        try {
            return (long) ENTRY_COUNT.invokeExact(branch, child);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Those that the file still has, and any that are about to be written. */
    public static List<Chunk<?>> chunks(FileStore<?> file) {
        return ((ConcurrentHashMap<?, ?>) CHUNKS.get(file))
                .values().stream().<Chunk<?>>map(chunk -> (Chunk<?>) chunk).toList();
    }
}
