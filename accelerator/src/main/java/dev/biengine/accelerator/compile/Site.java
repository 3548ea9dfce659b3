package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;

/** Where an expression is evaluated: for which rows of which pipeline. */
public final class Site {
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
        return call(type, Operation.OTHER, function, operands);
    }

    Expression call(ValueType type, Operation operation, HostFunction function, List<Expression> operands) {
        Expression table = FunctionTable.tryToBuild(type, function, operands, pipeline);
        return table != null ? table : new HostCall(type, operation, function, operands, guard.rows());
    }

    /** The operand of a kernel that can fail: NULL in the rows that do not reach this site. */
    Expression guarded(Expression operand) {
        return Choice.orNull(guard.rows(), operand);
    }

    Expression guardedDivisor(Expression divisor) {
        return divisor.domain().min() > 0 || divisor.domain().max() < 0 ? divisor : guarded(divisor);
    }
}
