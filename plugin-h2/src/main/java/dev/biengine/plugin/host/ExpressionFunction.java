package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.plugin.internals.ExpressionFields;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionList;
import org.h2.expression.function.LengthFunction;
import org.h2.util.HasSQL;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** One node of H2's expression tree as a function of its operands. Each thread evaluates a copy of its own. */
public final class ExpressionFunction implements HostFunction {
    private final Expression original;
    private final SessionLocal session;
    private final List<Expression> operands = new ArrayList<>();
    private final List<Argument> arguments = new ArrayList<>();
    private final Expression copy;

    public ExpressionFunction(Expression original, SessionLocal session) {
        this.original = original;
        this.session = session;
        copy = ExpressionFields.copy(original, this::replace);
    }

    /** The accelerator holds no rows, so a row's fields are operands themselves. */
    private Expression replace(Expression operand) {
        if (operand instanceof ExpressionList list && !list.isArray()) {
            return ExpressionFields.copy(operand, this::replace);
        }
        Argument argument = new Argument(operand, arguments.size());
        operands.add(operand);
        arguments.add(argument);
        return argument;
    }

    /** What the function's arguments stand for. Any further arguments are ignored. */
    public List<Expression> operands() {
        return operands;
    }

    /** The same for two nodes only if they compute the same from the same operands. */
    @Override
    public String name() {
        return copy.getSQL(HasSQL.DEFAULT_SQL_FLAGS);
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] values) {
        for (int i = 0; i < arguments.size(); i++) {
            Value value = H2Values.toH2(values[i]);
            arguments.get(i).set(original instanceof LengthFunction ? value : H2ValueType.readable(value));
        }
        try {
            return H2Values.fromH2(copy.getValue(session), copy.getType());
        } catch (RuntimeException e) {
            throw H2Errors.failure(e);
        }
    }

    @Override
    public HostFunction forThread() {
        return new ExpressionFunction(original, session);
    }

    @Override
    public boolean runsUserCode() {
        return !Inspection.ofNode(original).allows(Safety.REUSE);
    }
}
