package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a file once, reports how far it is, and turns whatever a library throws into an error that names the place. */
public final class Pass implements AutoCloseable {
    private static final int ROWS_PER_REPORT = 1024;

    private final InputFile file;
    private final Rows rows;
    private final LongConsumer progress;
    private long count;
    private long reported;

    /** The progress is told how many bytes were read since its last call. It may throw to end the pass. */
    public Pass(InputFile file, LongConsumer progress) {
        this.file = file;
        this.progress = progress;
        try {
            this.rows = file.open();
        } catch (UserError e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new UserError(file.path() + ": Cannot be read as " + file.format(), e);
        }
    }

    public Rows rows() {
        return rows;
    }

    /** See {@link Rows#next}. */
    public @Nullable Object @Nullable [] next() {
        try {
            @Nullable Object[] cells = rows.next();
            if (cells == null || ++count % ROWS_PER_REPORT == 0) {
                long bytes = cells == null ? file.size() : rows.bytesRead();
                progress.accept(bytes - reported);
                reported = bytes;
            }
            return cells;
        } catch (UserError e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The libraries wrap what went wrong in an exception that only says where.
            Exception cause = e.getCause() instanceof Exception wrapped ? wrapped : e;
            throw new UserError(file.place(rows.position()) + ": Cannot be read as " + file.format(), cause);
        }
    }

    @Override
    public void close() {
        try {
            rows.close();
        } catch (IOException e) {
            throw new UserError(file.path().toString(), e);
        }
    }
}
