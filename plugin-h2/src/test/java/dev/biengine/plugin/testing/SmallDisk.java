package dev.biengine.plugin.testing;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/** A file system of H2's over the real one, in which a folder can be made to refuse every write, or to fail reads. */
public final class SmallDisk extends FilePathWrapper {
    private static final Map<Path, Queue<String>> REFUSALS_BY_FULL_FOLDER = new ConcurrentHashMap<>();

    private static final Map<Path, Runnable> READ_HOOKS = new ConcurrentHashMap<>();

    public static String url(Path database) {
        FilePath.register(new SmallDisk());
        return "jdbc:h2:small:" + database;
    }

    /** Returns the names of the files to which a write is refused from now on. */
    public static Queue<String> fill(Path folder) {
        return REFUSALS_BY_FULL_FOLDER.computeIfAbsent(folder, full -> new ConcurrentLinkedQueue<>());
    }

    public static void beforeEachRead(Path folder, Runnable action) {
        READ_HOOKS.put(folder, action);
    }

    public static void makeRoom(Path folder) {
        REFUSALS_BY_FULL_FOLDER.remove(folder);
    }

    @Override
    public String getScheme() {
        return "small";
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return new Channel(Path.of(getBase().toString()), getBase().open(mode));
    }

    private static final class Channel extends FileBaseDefault {
        private final Path file;
        private final FileChannel base;

        Channel(Path file, FileChannel base) {
            this.file = file;
            this.base = base;
        }

        @Override
        public int write(ByteBuffer source, long position) throws IOException {
            Queue<String> refusals = REFUSALS_BY_FULL_FOLDER.get(file.getParent());
            if (refusals != null) {
                refusals.add(file.getFileName().toString());
                throw new IOException("No space left on device");
            }
            return base.write(source, position);
        }

        @Override
        public int read(ByteBuffer target, long position) throws IOException {
            READ_HOOKS.getOrDefault(file.getParent(), () -> {}).run();
            return base.read(target, position);
        }

        @Override
        public long size() throws IOException {
            return base.size();
        }

        @Override
        public FileLock tryLock(long position, long size, boolean shared) throws IOException {
            return base.tryLock(position, size, shared);
        }

        @Override
        protected void implTruncate(long size) throws IOException {
            base.truncate(size);
        }

        @Override
        protected void implCloseChannel() throws IOException {
            base.close();
        }
    }
}
