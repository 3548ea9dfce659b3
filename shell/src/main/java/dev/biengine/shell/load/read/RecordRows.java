package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/** The rows of a binary format, whose library reads records that {@link Decoder}s take apart. */
abstract class RecordRows implements Rows {
    private final InputFile file;
    private final List<String> columns = new ArrayList<>();
    private final List<Decoder> decoders = new ArrayList<>();
    private long position;

    RecordRows(InputFile file) {
        this.file = file;
    }

    /** The next record, or null at the end. */
    abstract @Nullable Object nextRecord() throws IOException;

    /** The decoder is given the whole record. */
    final void addColumn(String name, Supplier<Decoder> decoder) {
        columns.add(name);
        try {
            decoders.add(file.options().ignores(name) ? Decoder.NOTHING : decoder.get());
        } catch (UnsupportedOperationException e) {
            throw new UserError(file.path() + ", column " + name + ": H2 has no type for " + e.getMessage()
                    + ". Leave it out with --ignore " + name);
        }
    }

    @Override
    public final List<String> columns() {
        return columns;
    }

    @Override
    public final Optional<List<TypeInfo>> types() {
        return Optional.of(decoders.stream().map(Decoder::type).toList());
    }

    @Override
    public final @Nullable Object @Nullable [] next() throws IOException {
        position++;
        Object record = nextRecord();
        if (record == null) {
            return null;
        }
        @Nullable Object[] cells = new Object[decoders.size()];
        for (int column = 0; column < cells.length; column++) {
            try {
                cells[column] = decoders.get(column).decode(record);
            } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
                throw new UserError(file.place(position, columns.get(column)), e);
            }
        }
        return cells;
    }

    @Override
    public final long position() {
        return position;
    }
}
