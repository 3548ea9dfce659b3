package dev.biengine.accelerator.pipeline;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline and stores some expressions' values, in the source's order whatever the threads did. */
public final class Materializer implements Sink {
    private static final int MAX_ROWS = 1 << 30;

    /** One batch. A transient column holds codes of its materializer's interner. */
    private record Page(Materializer owner, int morsel, int count, long[][] values, boolean @Nullable [][] nulls) {}

    private final List<Expression> expressions;
    private final Resources resources;
    private final long limit;
    private final List<Page> pages = new ArrayList<>();
    private final @Nullable Interner[] interners;
    private long rowCount;

    private Materializer(List<Expression> expressions, Resources resources, long limit) {
        this.expressions = expressions;
        this.resources = resources;
        this.limit = limit;
        interners = expressions.stream()
                .map(expression -> expression.domain().isTransient() ? Interner.of(expression, resources) : null)
                .toArray(Interner[]::new);
    }

    public static Relation all(Pipeline pipeline, List<Expression> expressions) {
        List<Column> stored = alreadyStored(pipeline, expressions);
        if (stored != null) {
            return new Relation((int) pipeline.sourceRows(), stored);
        }
        return assemble(
                pipeline.run(expressions, () -> new Materializer(expressions, pipeline.resources(), Long.MAX_VALUE)));
    }

    /** The first {@code limit} rows, and perhaps a few more. */
    public static Relation atLeast(long limit, Pipeline pipeline, List<Expression> expressions) {
        Materializer sink = pipeline.runInOrder(new Materializer(expressions, pipeline.resources(), limit));
        return assemble(List.of(sink));
    }

    public static Column column(Pipeline pipeline, Expression expression) {
        return all(pipeline, List.of(expression)).column(0);
    }

    private static @Nullable List<Column> alreadyStored(Pipeline pipeline, List<Expression> expressions) {
        if (!pipeline.isBareScan() || pipeline.sourceRows() > MAX_ROWS) {
            return null;
        }
        List<Column> columns = new ArrayList<>();
        for (Expression expression : expressions) {
            if (!(expression.source() instanceof ArrayColumn array)
                    || array.column().size() != pipeline.sourceRows()) {
                return null;
            }
            Column column = array.column();
            Domain domain = column.domain()
                    .as(expression.domain().type(), expression.domain().codec());
            columns.add(new Column(domain, column.values(), column.nulls()));
        }
        return columns;
    }

    @Override
    public void push(Frame frame) {
        int count = frame.count();
        // Once for the page, and once for the whole column.
        resources.memory().reserve(2L * Long.BYTES * count * Math.max(1, expressions.size()));
        long[][] values = new long[expressions.size()][];
        boolean @Nullable [][] nulls = null;
        for (int index = 0; index < values.length; index++) {
            Expression expression = expressions.get(index);
            Vector vector = frame.get(expression);
            Interner interner = interners[index];
            values[index] = interner == null ? Arrays.copyOf(vector.values(), count) : interner.codes(frame);
            boolean[] mask = vector.nulls();
            if (mask != null) {
                nulls = nulls == null ? new boolean[values.length][] : nulls;
                nulls[index] = Arrays.copyOf(mask, count);
            }
        }
        pages.add(new Page(this, frame.morsel(), count, values, nulls));
        rowCount += count;
    }

    @Override
    public boolean isFull() {
        return rowCount >= limit;
    }

    /** Joins the pages of the threads' sinks. */
    private static Relation assemble(List<Materializer> sinks) {
        long rows = sinks.stream().mapToLong(sink -> sink.rowCount).sum();
        if (rows > MAX_ROWS) {
            throw DeclinedException.tooLarge("An intermediate result has more than " + MAX_ROWS + " rows");
        }
        List<Page> pages = sinks.stream()
                .flatMap(sink -> sink.pages.stream())
                .sorted(Comparator.comparingInt(Page::morsel))
                .toList();
        Materializer first = sinks.get(0);
        Column[] columns = new Column[first.expressions.size()];
        int threads = sinks.size();
        first.resources.statement().forEach(columns.length, threads, () -> columns, (all, index) -> {
            all[index] = assemble(sinks, pages, (int) rows, index);
        });
        first.resources.memory().release(Long.BYTES * rows * Math.max(1, columns.length));
        return new Relation((int) rows, List.of(columns));
    }

    private static Column assemble(List<Materializer> sinks, List<Page> pages, int rows, int index) {
        Domain domain = sinks.get(0).expressions.get(index).domain();
        List<Column> encoded = domain.isTransient()
                ? Interner.merge(
                        sinks.stream()
                                .map(sink -> requireNonNull(sink.interners[index]))
                                .toList(),
                        sinks.get(0).resources)
                : null;
        long[] values = new long[rows];
        boolean[] nulls = null;
        int offset = 0;
        for (Page page : pages) {
            System.arraycopy(page.values()[index], 0, values, offset, page.count());
            boolean[] mask = page.nulls() == null ? null : page.nulls()[index];
            if (mask != null) {
                nulls = nulls == null ? new boolean[rows] : nulls;
                System.arraycopy(mask, 0, nulls, offset, page.count());
            }
            if (encoded != null) {
                long[] finals = encoded.get(sinks.indexOf(page.owner())).values();
                for (int i = 0; i < page.count(); i++) {
                    if (mask == null || !mask[i]) {
                        values[offset + i] = finals[(int) values[offset + i]];
                    }
                }
            }
            offset += page.count();
        }
        return Column.of(
                domain.type(), (encoded == null ? domain : encoded.get(0).domain()).codec(), values, nulls);
    }
}
