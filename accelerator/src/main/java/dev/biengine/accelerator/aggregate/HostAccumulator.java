package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Arguments;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Any aggregate, by the host's own code. It cannot be merged, so one thread must see all rows, in order. */
final class HostAccumulator implements Accumulator {
    private static final int BYTES_PER_GROUP = 96;
    private static final int BYTES_PER_KEPT_VALUE = 64;

    private static final Set<AggregateFunction.Kind> CONSTANT_SPACE = Set.of(
            AggregateFunction.Kind.SUM,
            AggregateFunction.Kind.PARTIAL_SUM,
            AggregateFunction.Kind.MIN,
            AggregateFunction.Kind.MAX,
            AggregateFunction.Kind.VAR_POP,
            AggregateFunction.Kind.VAR_SAMP,
            AggregateFunction.Kind.CO_MOMENT,
            AggregateFunction.Kind.CO_MOMENT_TO_NORMALIZE);

    private final AggregateFunction function;
    private final Arguments arguments;
    /** Empty unless the host may keep the arguments. */
    private final List<ValueType> keptTypes;

    private final QueryMemory memory;
    private @Nullable Object[] states = new Object[0];

    HostAccumulator(AggregateFunction function, List<Expression> arguments, QueryMemory memory) {
        this.function = function;
        this.arguments = new Arguments(arguments);
        this.memory = memory;
        boolean mayKeepRows = function.distinct() || !CONSTANT_SPACE.contains(function.kind());
        keptTypes = mayKeepRows
                ? arguments.stream().map(argument -> argument.domain().type()).toList()
                : List.of();
    }

    @Override
    public void resize(int capacity) {
        memory.reserve((long) BYTES_PER_GROUP * (capacity - states.length));
        states = Arrays.copyOf(states, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        memory.reserve((long) BYTES_PER_KEPT_VALUE * keptTypes.size() * frame.count());
        arguments.read(frame);
        for (int i = 0; i < frame.count(); i++) {
            @Nullable Object[] row = arguments.row(i);
            long contents = 0;
            for (int argument = 0; argument < keptTypes.size(); argument++) {
                Object value = row[argument];
                contents += value == null ? 0 : keptTypes.get(argument).contentBytes(value);
            }
            if (contents > 0) {
                memory.reserve(contents);
            }
            function.host().add(state(groups[i]), row);
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        return resources.encode(
                function.type(), groupCount, group -> function.host().result(state(group)));
    }

    private Object state(int group) {
        Object state = states[group];
        if (state == null) {
            state = function.host().start();
            states[group] = state;
        }
        return state;
    }
}
