package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.RangeInput;
import dev.biengine.accelerator.plan.ValuesInput;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs that are made of the host's constants. */
final class ConstantInputs {
    private ConstantInputs() {}

    static Flow values(ValuesInput values, Host host, Resources resources) {
        List<Column> columns = new ArrayList<>();
        for (ValueType type : values.types()) {
            int index = columns.size();
            @Nullable
            Object[] cells = values.rows().stream()
                    .map(row -> host.constant(row.get(index)).value())
                    .toArray();
            columns.add(Values.encode(type, cells));
        }
        return Flow.of(new Relation(values.rows().size(), columns), resources);
    }

    static Flow range(RangeInput range, Host host, Resources resources) {
        Constant first = Constant.of(host.constant(range.first()));
        try {
            int count =
                    Math.toIntExact(Constant.of(host.constant(range.count())).encoded());
            Expression numbers = Linear.of(
                    new RowNumber(count),
                    Constant.of(host.constant(range.step())).encoded(),
                    first.encoded());
            return new Flow(
                    Pipeline.over(count, resources),
                    List.of(Retyped.of(numbers, first.domain().type())));
        } catch (ArithmeticException e) {
            throw DeclinedException.tooLarge(
                    "A range has more than " + Integer.MAX_VALUE + " rows, or too wide a span");
        }
    }
}
