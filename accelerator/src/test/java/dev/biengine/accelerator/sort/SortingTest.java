package dev.biengine.accelerator.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.RandomColumns;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The radix sort and the bound on the first rows against a stable sort of lists. */
class SortingTest {
    private final QueryMemory memory = MemoryHost.memory();
    private final Resources resources = MemoryHost.resources(memory);
    private final Random random = new Random(1);

    @AfterEach
    void release() {
        memory.close();
    }

    @Test
    void sortsAllRowsStably() {
        for (int round = 0; round < 200; round++) {
            check(random.nextInt(round % 10 == 0 ? 5000 : 200), RowLimit.NONE);
        }
    }

    @Test
    void keepsTheRowsThatAFullSortWould() {
        for (int round = 0; round < 300; round++) {
            check(random.nextInt(400), new RowLimit(random.nextInt(4), random.nextInt(12), false));
        }
    }

    private void check(int rowCount, RowLimit limit) {
        Relation relation = RandomColumns.relation(random, rowCount);
        List<SortKey> keys = new ArrayList<>();
        Comparator<Integer> model = (first, second) -> 0;
        for (Column column : relation.columns()) {
            SortKey key = new SortKey(keys.size(), random.nextBoolean(), random.nextBoolean());
            Comparator<Long> values = key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
            model = model.thenComparing(
                    row -> (Long) column.value(row),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
            keys.add(key);
        }
        Expression rowNumber = new RowNumber(rowCount);
        List<Expression> columns = new ArrayList<>(relation.expressions());
        columns.add(rowNumber);

        Flow sorted = Sorting.run(
                new Flow(relation.scan(resources), columns),
                List.of(rowNumber),
                new Order(List.of(), keys, List.of(), Order.NO_LIMIT, false),
                limit);

        assertThat(Materializer.column(sorted.rows(), sorted.column(0)).values())
                .isEqualTo(IntStream.range(0, rowCount)
                        .boxed()
                        .sorted(model)
                        .skip(limit.offset())
                        .limit(limit.fetch())
                        .mapToLong(row -> row)
                        .toArray());
    }
}
