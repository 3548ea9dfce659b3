package dev.biengine.sqltests.harm;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * An H2 file system on which, once it is full, no file can grow. H2's file systems do not tell their free space, so
 * whoever asks the disk beneath is told of room that a write then does not find.
 */
public final class FillableDisk extends FilePathWrapper {
    static final String SCHEME = "fillable";

    /** Well above H2's delay between writes. */
    private static final int QUIET_MILLIS = 1_000;

    private static volatile boolean written;
    private static volatile boolean full;

    static void mount() {
        FilePath.register(new FillableDisk());
    }

    /** Waits until H2 has written what it had to, which takes it a few rounds after the last commit. */
    static void fill() throws InterruptedException {
        do {
            written = false;
            Thread.sleep(QUIET_MILLIS);
        } while (written);
        full = true;
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return new Channel(getBase().open(mode));
    }

    @Override
    public OutputStream newOutputStream(boolean append) throws IOException {
        return newFileChannelOutputStream(open("rw"), append);
    }

    private static final class Channel extends FileBaseDefault {
        private final FileChannel file;

        Channel(FileChannel file) {
            this.file = file;
        }

        @Override
        public int write(ByteBuffer source, long position) throws IOException {
            if (full && position + source.remaining() > file.size()) {
                throw new IOException("No space left on device");
            }
            written = true;
            return file.write(source, position);
        }

        @Override
        public int read(ByteBuffer target, long position) throws IOException {
            return file.read(target, position);
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public FileLock tryLock(long position, long size, boolean shared) throws IOException {
            return file.tryLock(position, size, shared);
        }

        @Override
        protected void implTruncate(long size) throws IOException {
            file.truncate(size);
        }

        @Override
        protected void implCloseChannel() throws IOException {
            file.close();
        }
    }
}
