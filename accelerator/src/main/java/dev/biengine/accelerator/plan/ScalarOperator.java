package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.value.ValueType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/** A function of the host. Calcite knows nothing of its meaning, and so never applies its own. */
public final class ScalarOperator extends SqlSpecialOperator {
    private final Operation operation;
    private final ValueType type;
    private final HostFunction function;

    /** Operators with the same signature are taken to be the same function. */
    public ScalarOperator(Operation operation, String signature, ValueType type, HostFunction function) {
        super(signature, SqlKind.OTHER_FUNCTION);
        this.operation = operation;
        this.type = type;
        this.function = function;
    }

    public Operation operation() {
        return operation;
    }

    public ValueType type() {
        return type;
    }

    public HostFunction function() {
        return function;
    }
}
