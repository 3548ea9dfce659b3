package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** Where an expression is evaluated: for which rows of which pipeline. */
public final class Site {
    /** A table of a kernel's results pays if each is looked up so often. */
    private static final int ROWS_PER_KERNEL_ENTRY = 3;

    private final Host host;
    private final Pipeline pipeline;
    private final Guard guard;

    Site(Host host, Pipeline pipeline, Guard guard) {
        this.host = host;
        this.pipeline = pipeline;
        this.guard = guard;
    }

    /** For all rows of the pipeline. */
    public Site(Host host, Pipeline pipeline) {
        this(host, pipeline, Guard.none());
    }

    public Host host() {
        return host;
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    /** Calls the host: once for each possible combination of operands if they are few, and otherwise for each row. */
    public Expression call(ValueType type, HostFunction function, List<Expression> operands) {
        return call(type, ScalarFunction.BY_HOST, function, operands);
    }

    public Expression call(
            ValueType type, ScalarFunction definition, HostFunction function, List<Expression> operands) {
        Expression table = function.runsUserCode()
                ? null
                : FunctionTable.tryToBuild(operands, pipeline, 1, (entries, arguments) -> {
                    boolean makesTexts = type.kind() == Kind.TEXT
                            && arguments.stream()
                                    .anyMatch(argument ->
                                            argument.domain().isScaled() && !(argument instanceof Constant));
                    HostFunction limited =
                            makesTexts ? LimitedTexts.of(function, type, (int) entries.sourceRows()) : function;
                    return new HostCall(type, definition, limited, arguments, Constant.of(true));
                });
        return table != null ? table : callForEachRow(type, definition, function, operands);
    }

    HostCall callForEachRow(
            ValueType type, ScalarFunction definition, HostFunction function, List<Expression> operands) {
        return new HostCall(type, definition, function, operands, guard.rows());
    }

    /** A kernel without state that is NULL where any input is, and leaves no row to the host. */
    public Expression forEachRow(Domain result, List<Expression> inputs, RowFunction function) {
        return forEachRow(new RowCall.Kernel(result, true, () -> function), inputs, HostFunction.NONE, List.of());
    }

    /** See {@link RowCall}. It is tabulated as the host's functions are. */
    public Expression forEachRow(
            RowCall.Kernel kernel, List<Expression> inputs, HostFunction function, List<Expression> arguments) {
        List<Expression> all =
                Stream.concat(inputs.stream(), arguments.stream()).toList();
        Expression table = FunctionTable.tryToBuild(
                all,
                pipeline,
                ROWS_PER_KERNEL_ENTRY,
                (entries, enumerated) -> new RowCall(
                        kernel,
                        enumerated.subList(0, inputs.size()),
                        function,
                        enumerated.subList(inputs.size(), all.size()),
                        Constant.of(true)));
        return table != null ? table : new RowCall(kernel, inputs, function, arguments, guard.rows());
    }

    /** The operand of a kernel that can fail: NULL in the rows that do not reach this site. */
    public Expression guarded(Expression operand) {
        return Choice.orNull(guard.rows(), operand);
    }

    public Expression guardedDivisor(Expression divisor) {
        return divisor.domain().min() > 0 || divisor.domain().max() < 0 ? divisor : guarded(divisor);
    }
}
