package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An intermediate result that has been computed and stored. */
public record Relation(int rowCount, List<Column> columns) {
    public Column column(int index) {
        return columns.get(index);
    }

    /** The listed rows, with NULLs for {@link Column#NO_ROW}. */
    public Relation take(int[] rows, Resources resources) {
        if (isAllInOrder(rows)) {
            return this;
        }
        resources.memory().reserve((long) Long.BYTES * rows.length * columns.size());
        return new Relation(
                rows.length,
                columns.stream()
                        .map(column -> column.take(rows, resources.statement()))
                        .toList());
    }

    private boolean isAllInOrder(int[] rows) {
        int row = 0;
        while (row < rows.length && rows[row] == row) {
            row++;
        }
        return row == rowCount && rows.length == rowCount;
    }

    public Pipeline scan(Resources resources) {
        return Pipeline.over(rowCount, resources);
    }

    /** The columns, as a pipeline from {@link #scan} sees them. */
    public List<Expression> expressions() {
        return columns.stream().<Expression>map(ArrayColumn::new).toList();
    }

    /** The rows of relations with the same types, one after the other. */
    public static Relation concatenate(List<Relation> parts, Resources resources) {
        int rowCount = parts.stream().mapToInt(Relation::rowCount).sum();
        Column[] columns = new Column[parts.get(0).columns().size()];
        resources.memory().reserve((long) Long.BYTES * rowCount * columns.length);
        resources.statement().forEach(columns.length, index -> {
            columns[index] =
                    concatenate(parts.stream().map(part -> part.column(index)).toList(), rowCount, resources);
        });
        return new Relation(rowCount, List.of(columns));
    }

    private static Column concatenate(List<Column> parts, int rowCount, Resources resources) {
        Domain first = parts.get(0).domain();
        if (parts.stream().allMatch(part -> part.domain().codec().equals(first.codec()))) {
            return Column.concatenate(parts, rowCount);
        }
        Iterator<Column> remaining = parts.iterator();
        return resources.encode(first.type(), rowCount, new IntFunction<@Nullable Object>() {
            private Column part = remaining.next();
            private int start;

            @Override
            public @Nullable Object apply(int row) {
                while (row - start == part.size()) {
                    start = row;
                    part = remaining.next();
                }
                return part.value(row - start);
            }
        });
    }
}
