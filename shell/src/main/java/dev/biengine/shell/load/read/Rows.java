package dev.biengine.shell.load.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a file. It is used by one thread at a time.
 *
 * <p>A cell is null, a {@link String}, a {@code JsonNode}, or the Java object that JDBC has for its declared type,
 * with a {@link List} for an array and a {@code Map} for a row.
 */
public interface Rows extends Closeable {
    /** In JSON, the keys that have been seen so far. */
    List<String> columns();

    /** The columns' types, if the format declares them. */
    default Optional<List<TypeInfo>> types() {
        return Optional.empty();
    }

    /** What separates the cells in CSV, which hints at how numbers are spelled. */
    default String delimiter() {
        return ",";
    }

    /** A cell for each of {@link #columns}, or null at the end. */
    @Nullable
    Object @Nullable [] next() throws IOException;

    /** The line, or in a binary file the number, of the row that was read last or is being read. */
    long position();

    long bytesRead() throws IOException;
}
