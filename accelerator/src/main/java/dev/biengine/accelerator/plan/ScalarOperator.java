package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.value.ValueType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/** A function of the host. Calcite knows nothing of its meaning, and so never applies its own. */
public final class ScalarOperator extends SqlSpecialOperator {
    private final ScalarFunction definition;
    private final ValueType type;
    private final HostFunction function;

    /** Operators with the same signature are taken to be the same function. */
    public ScalarOperator(ScalarFunction definition, String signature, ValueType type, HostFunction function) {
        super(signature, SqlKind.OTHER_FUNCTION);
        this.definition = definition;
        this.type = type;
        this.function = function;
    }

    public ScalarFunction definition() {
        return definition;
    }

    public ValueType type() {
        return type;
    }

    public HostFunction function() {
        return function;
    }
}
