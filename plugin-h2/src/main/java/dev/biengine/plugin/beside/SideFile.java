package dev.biengine.plugin.beside;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.h2.engine.Constants;
import org.h2.engine.Database;
import org.h2.mvstore.MVStore;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FileUtils;
import org.h2.store.fs.encrypt.FileEncrypt;
import org.slf4j.LoggerFactory;

/**
 * One file beside a database, which is read and replaced whole. It is disposable: no method throws for a file that is
 * missing, damaged or unwritable, and only the first such failure is logged. A database in memory has none, and a
 * read-only one never changes it. Takes none of H2's locks. Not thread-safe.
 */
public final class SideFile {
    /** Nothing is written that would leave less than this free, since a full disk closes H2. */
    private static final long FLOOR_BYTES = 100L << 20;

    private static final int MAGIC = 0x42494531;

    /** Reads what a {@link Writer} wrote. */
    public interface Reader<T> {
        T read(DataInput in) throws IOException;
    }

    /** Writes the contents. */
    public interface Writer {
        void write(DataOutput out) throws IOException;
    }

    private final Database database;
    private final MVStore store;
    private final String stem;
    private final long floorBytes;
    private boolean hasWarned;

    public SideFile(Database database, String purpose) {
        this(database, purpose, FLOOR_BYTES);
    }

    SideFile(Database database, String purpose, long floorBytes) {
        this.database = database;
        this.floorBytes = floorBytes;
        store = database.getStore().getMvStore();
        stem = database.getName() + ".bi-" + purpose;
    }

    /** Whoever's it is. May be asked while the database is opening. */
    public boolean exists() {
        try {
            return database.isPersistent() && file().exists();
        } catch (RuntimeException e) {
            warnOnce("cannot be read", e);
            return false;
        }
    }

    /** Deletes a file that is damaged or another database's. */
    public <T> Optional<T> read(Reader<T> reader) {
        if (!exists()) {
            return Optional.empty();
        }
        try {
            DataInput in = checkedContents();
            if (!StoreMark.read(in).leadsTo(store)) {
                throw new IOException("It was written for another copy of the database");
            }
            return Optional.of(reader.read(in));
        } catch (IOException | RuntimeException e) {
            // Closing the database fails a read, too.
            if (!store.isClosed()) {
                warnOnce("is not used", e);
                delete();
            }
            return Optional.empty();
        }
    }

    /** Returns whether it was written. If not, the old contents stay. */
    public boolean write(Writer writer) {
        if (!isWritable()) {
            return false;
        }
        // H2 removes a file of this suffix that a crash has left.
        FilePath draft = FilePath.get(stem + Constants.SUFFIX_TEMP_FILE);
        try {
            replace(draft, sealed(writer));
            return true;
        } catch (IOException | RuntimeException e) {
            warnOnce("cannot be written", e);
            delete(draft);
            return false;
        }
    }

    public void delete() {
        if (isWritable()) {
            delete(file());
        }
    }

    /** Once the store has closed, the name may be another database's. */
    public boolean isWritable() {
        return database.isPersistent() && !database.isReadOnly() && !store.isReadOnly() && !store.isClosed();
    }

    /** Of the suffixes that H2's DeleteDbFiles removes, this is the one that H2 otherwise leaves alone. */
    private FilePath file() {
        return FilePath.get(stem + Constants.SUFFIX_TRACE_FILE);
    }

    private DataInput checkedContents() throws IOException {
        try (InputStream stream = Channels.newInputStream(open(file(), "r"))) {
            DataInputStream in = new DataInputStream(stream);
            if (in.readInt() != MAGIC) {
                throw new IOException("It is damaged, or was written for another database or password");
            }
            int checksum = in.readInt();
            byte[] contents = in.readAllBytes();
            if (checksum != checksumOf(contents)) {
                throw new IOException("It is damaged");
            }
            return new DataInputStream(new ByteArrayInputStream(contents));
        }
    }

    private ByteBuffer sealed(Writer writer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutput out = new DataOutputStream(bytes);
        StoreMark.of(store).write(out);
        writer.write(out);
        byte[] contents = bytes.toByteArray();
        return ByteBuffer.allocate(2 * Integer.BYTES + contents.length)
                .putInt(MAGIC)
                .putInt(checksumOf(contents))
                .put(contents)
                .flip();
    }

    private void replace(FilePath draft, ByteBuffer contents) throws IOException {
        if (Disk.freeBytes(draft.getParent()) - contents.remaining() < floorBytes) {
            throw new IOException("Less than " + (floorBytes >> 20) + " MB of the disk would be free");
        }
        draft.delete();
        try (FileChannel channel = open(draft, "rw")) {
            Disk.copyPermissions(FilePath.get(database.getName() + Constants.SUFFIX_MV_FILE), draft);
            FileUtils.writeFully(channel, contents);
        }
        draft.moveTo(file(), true);
    }

    private FileChannel open(FilePath path, String mode) throws IOException {
        return new FileEncrypt(path.name, FileKey.of(database), path.open(mode));
    }

    private void delete(FilePath path) {
        try {
            path.delete();
        } catch (RuntimeException e) {
            warnOnce("cannot be deleted", e);
        }
    }

    private void warnOnce(String what, Exception cause) {
        if (!hasWarned) {
            hasWarned = true;
            LoggerFactory.getLogger(SideFile.class)
                    .warn("{}{} {}: {}", stem, Constants.SUFFIX_TRACE_FILE, what, cause.toString());
        }
    }

    private static int checksumOf(byte[] contents) {
        CRC32C checksum = new CRC32C();
        checksum.update(contents);
        return (int) checksum.getValue();
    }
}
