package dev.biengine.accelerator.window;

import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any aggregate over frames, by the host's own code. */
final class HostFrames extends FrameReader {
    private static final int BYTES_PER_VALUE = 64;

    private final HostAggregate host;
    private final ValueType type;
    private final Resources resources;
    private final @Nullable Object[][] argumentRows;
    private final @Nullable Object[] results;
    private Object state;
    private @Nullable Object result;

    private HostFrames(AggregateFunction function, List<Column> arguments, SortedRows rows, Frames frames) {
        super(rows, frames);
        host = function.host();
        type = function.type();
        resources = rows.resources();
        rows.resources().memory().reserve((long) BYTES_PER_VALUE * rows.size() * (arguments.size() + 2));
        argumentRows = new Object[rows.size()][];
        for (int position = 0; position < rows.size(); position++) {
            rows.checkCancelled(position);
            argumentRows[position] = new Object[arguments.size()];
            for (int argument = 0; argument < arguments.size(); argument++) {
                argumentRows[position][argument] = arguments.get(argument).value(position);
            }
        }
        results = new Object[rows.size()];
        state = host.start();
    }

    static Column compute(AggregateFunction function, List<Column> arguments, SortedRows rows, Frames frames) {
        HostFrames reader = new HostFrames(function, arguments, rows, frames);
        reader.readAll();
        return Values.encode(function.type(), reader.results, rows.resources().statement()::checkCancelled);
    }

    @Override
    void restart() {
        state = host.start();
    }

    @Override
    void add(int position) {
        host.add(state, argumentRows[position]);
    }

    @Override
    void finish(int position, boolean changed) {
        result = changed ? resources.reserved(type, host.result(state)) : result;
        results[position] = result;
    }
}
