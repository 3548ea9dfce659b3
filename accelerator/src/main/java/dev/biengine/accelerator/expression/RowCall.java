package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a {@link RowFunction} to each row, and the host's code to those that it leaves. */
public final class RowCall extends Expression {
    /**
     * A kernel.
     *
     * @param strict whether the result is NULL if any input is, without a call
     */
    public record Kernel(Domain result, boolean strict, Supplier<RowFunction> forThread) {}

    /** One thread's state. */
    private static final class Caller {
        final RowFunction kernel;
        final Row row;
        final Loops loops;

        @Nullable
        HostFunction host;

        @Nullable
        Arguments arguments;

        Caller(RowFunction kernel, Row row) {
            this.kernel = kernel;
            this.row = row;
            loops = Loops.BY_FUNCTION.get(kernel.getClass());
        }
    }

    private final Kernel kernel;
    private final List<Expression> inputs;
    private final HostFunction host;
    private final List<Expression> arguments;
    private final Expression wanted;

    /** The host takes the {@code arguments}. Rows for which {@code wanted} is not true are not computed, and are NULL. */
    public RowCall(
            Kernel kernel, List<Expression> inputs, HostFunction host, List<Expression> arguments, Expression wanted) {
        super(
                kernel.result().withNullable(true),
                Stream.of(inputs, arguments, List.of(wanted))
                        .flatMap(List::stream)
                        .toList());
        this.kernel = kernel;
        this.inputs = inputs;
        this.host = host;
        this.arguments = arguments;
        this.wanted = TruthTest.of(wanted);
    }

    /** Spans do not outlast their batch. */
    @Override
    public boolean isCostly() {
        return !domain().isTransient();
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Caller caller = frame.state(
                this, Caller.class, () -> new Caller(kernel.forThread().get(), new Row(inputs.size(), frame.arena())));
        int count = frame.count();
        Row row = caller.row;
        boolean[] nulls = skippedRows(frame, row, out);
        RowFunction function = caller.kernel;

        long[] results = out.values();
        function.startBatch(frame.arena(), row.values[0], nulls, count);
        int leftToHost = 0;
        for (int i = 0; (i = caller.loops.forEachRow(function, row, nulls, i, count, results)) < count; i++) {
            nulls[i] = !askHost(caller, frame, leftToHost++ == 0, i, results);
        }
        frame.countHostCalls(host, leftToHost);
        Nulls.dropIfEmpty(out, count);
        return out;
    }

    private boolean[] skippedRows(Frame frame, Row row, Vector out) {
        int count = frame.count();
        boolean[] nulls = out.clearedNulls(count);
        for (int input = 0; input < inputs.size(); input++) {
            Vector vector = frame.get(inputs.get(input));
            row.values[input] = vector.values();
            row.nulls[input] = vector.nulls();
            boolean[] missing = kernel.strict() ? vector.nulls() : null;
            for (int i = 0; missing != null && i < count; i++) {
                nulls[i] |= missing[i];
            }
        }
        if (!(wanted instanceof Constant constant && constant.isTrue())) {
            long[] wantedRows = frame.get(wanted).values();
            for (int i = 0; i < count; i++) {
                nulls[i] |= wantedRows[i] == 0;
            }
        }
        return nulls;
    }

    /** Returns whether the row has a value. */
    private boolean askHost(Caller caller, Frame frame, boolean firstOfBatch, int position, long[] results) {
        if (caller.host == null || caller.arguments == null) {
            caller.host = host.forThread();
            caller.arguments = new Arguments(arguments);
        }
        if (firstOfBatch) {
            caller.arguments.read(frame);
        }
        Object value = caller.host.apply(caller.arguments.row(position));
        if (value != null) {
            results[position] = encode(value, frame.arena());
        }
        return value != null;
    }

    private long encode(Object value, Arena arena) {
        Domain domain = domain();
        try {
            if (domain.codec() instanceof Codec.Bytes bytes) {
                return arena.add(bytes.layout().toBytes(value));
            }
            long encoded = Values.encode(domain.type(), domain.codec(), value);
            if (encoded >= domain.min() && encoded <= domain.max()) {
                return encoded;
            }
        } catch (ArithmeticException doesNotFit) {
            throw new Unrepresentable();
        }
        throw new Unrepresentable();
    }
}
