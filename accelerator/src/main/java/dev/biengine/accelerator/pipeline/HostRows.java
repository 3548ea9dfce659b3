package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Arguments;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.host.RowFactory;
import dev.biengine.accelerator.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline and decodes its rows for the host, in the source's order. */
public final class HostRows<R> implements Sink {
    private static final int BYTES_PER_ROW = 32;
    private static final int BYTES_PER_VALUE = 48;
    private static final int MAX_UNRESERVED_BYTES = 64 << 10;
    private static final Set<Kind> LONG_KINDS = Set.of(Kind.TEXT, Kind.BINARY, Kind.JSON, Kind.LIST, Kind.OTHER);

    private record Page<R>(int morsel, List<R> rows) {}

    private final List<Expression> columns;
    private final int[] longColumns;
    private final Arguments values;
    private final RowFactory<R> factory;
    private final Resources resources;
    private final long rowBytes;
    private final List<Page<R>> pages = new ArrayList<>();

    private HostRows(List<Expression> columns, RowFactory<R> factory, Resources resources) {
        this.factory = factory;
        this.resources = resources;
        this.columns = columns;
        values = new Arguments(columns);
        longColumns = IntStream.range(0, columns.size())
                .filter(column ->
                        LONG_KINDS.contains(columns.get(column).domain().type().kind()))
                .toArray();
        rowBytes = BYTES_PER_ROW + (long) BYTES_PER_VALUE * columns.size();
    }

    public static <R> List<R> of(Pipeline pipeline, List<Expression> columns, RowFactory<R> factory) {
        List<Page<R>> pages = new ArrayList<>();
        for (HostRows<R> sink : pipeline.run(columns, () -> new HostRows<>(columns, factory, pipeline.resources()))) {
            pages.addAll(sink.pages);
        }
        pages.sort(Comparator.comparingInt(Page::morsel));
        List<R> rows = new ArrayList<>();
        pages.forEach(page -> rows.addAll(page.rows()));
        return rows;
    }

    @Override
    public void push(Frame frame) {
        resources.memory().reserve(rowBytes * frame.count());
        values.read(frame);
        List<R> rows = new ArrayList<>(frame.count());
        long contents = 0;
        for (int i = 0; i < frame.count(); i++) {
            @Nullable Object[] row = values.row(i);
            for (int column : longColumns) {
                Object value = row[column];
                contents +=
                        value == null ? 0 : columns.get(column).domain().type().contentBytes(value);
            }
            rows.add(factory.row(row));
            if (contents > MAX_UNRESERVED_BYTES) {
                resources.memory().reserve(contents);
                contents = 0;
            }
        }
        resources.memory().reserve(contents);
        pages.add(new Page<>(frame.morsel(), rows));
    }
}
