package dev.biengine.shell.load;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.convert.Converter;
import dev.biengine.shell.load.convert.Names;
import dev.biengine.shell.load.convert.Source;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.shell.load.read.Pass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** A file's rows as values for a table. While the caller stores one batch, another thread prepares the next. */
final class Batches implements AutoCloseable {
    private static final int MOST_ROWS = 1024;
    private static final int MOST_BYTES = 2 << 20;

    private final InputFile file;
    private final Columns table;
    private final Pass pass;
    private final List<Feed> feeds = new ArrayList<>();
    private final List<String> cellNames;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private @Nullable CompletableFuture<List<Row>> ahead;

    /** A value for each of the table's columns, and where in the file they are from. */
    record Row(Value[] values, long position) {}

    private record Feed(int cell, int column, TypeInfo type, Converter converter) {}

    Batches(Source source, Columns table, JdbcConnection connection, LongConsumer progress) {
        this.file = source.file();
        this.table = table;
        this.pass = new Pass(file, progress);
        // A survey on the way does not move the bar, but can be cancelled.
        LongConsumer standstill = bytes -> progress.accept(0);
        try {
            this.cellNames = source.names(pass.rows(), standstill);
            for (int cell = 0; cell < cellNames.size(); cell++) {
                if (!file.options().ignores(cellNames.get(cell))) {
                    int column = columnFor(cellNames.get(cell));
                    Converter converter = source.converter(pass.rows(), cell, connection, standstill);
                    feeds.add(new Feed(cell, column, table.types().get(column), converter));
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private int columnFor(String name) {
        int column = Names.indexOf(name, table.names());
        String place = file.path() + ", column " + name;
        if (column < 0) {
            throw new UserError(place + ": The table has no such column, only " + String.join(", ", table.names())
                    + ". To leave it out, give --ignore");
        }
        if (filledColumns().contains(column)) {
            throw new UserError(place + ": The file has two columns of this name");
        }
        return column;
    }

    /** The table's columns that the file has. */
    List<Integer> filledColumns() {
        return feeds.stream().map(Feed::column).toList();
    }

    /** Empty at the end. */
    List<Row> next() {
        try {
            List<Row> rows = ahead == null ? read() : ahead.join();
            ahead = rows.isEmpty() ? null : CompletableFuture.supplyAsync(this::read, thread);
            return rows;
        } catch (CompletionException e) {
            throw e.getCause() instanceof UserError error ? error : e;
        }
    }

    private List<Row> read() {
        List<Row> rows = new ArrayList<>();
        long bytes = 0;
        while (rows.size() < MOST_ROWS && bytes < MOST_BYTES) {
            @Nullable Object[] cells = pass.next();
            if (cells == null) {
                break;
            }
            Value[] values = convert(cells);
            for (Value value : values) {
                bytes += value.getMemory();
            }
            rows.add(new Row(values, pass.rows().position()));
        }
        return rows;
    }

    private Value[] convert(@Nullable Object[] cells) {
        if (cells.length > cellNames.size()) {
            throw new UserError(file.path() + ": The file changed while it was being loaded");
        }
        Value[] values = new Value[table.names().size()];
        Arrays.fill(values, ValueNull.INSTANCE);
        for (Feed feed : feeds) {
            try {
                Object cell = feed.cell() < cells.length ? cells[feed.cell()] : null;
                values[feed.column()] = feed.converter().convert(cell, feed.type());
            } catch (UserError e) {
                throw new UserError(file.place(pass.rows().position(), cellNames.get(feed.cell())), e);
            }
        }
        return values;
    }

    @Override
    public void close() {
        if (ahead != null) {
            ahead.exceptionally(failure -> List.of()).join();
        }
        thread.shutdown();
        pass.close();
    }
}
