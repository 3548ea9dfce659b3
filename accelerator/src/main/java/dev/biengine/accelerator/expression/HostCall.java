package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls the host's code for each row: the general path for whatever has no kernel. */
public final class HostCall extends Expression {
    private static final long CONTENT_STEP_BYTES = 16 << 10;

    /** One thread's state. */
    private static final class Caller {
        final HostFunction function;
        final Arguments arguments;
        /** For the contents of the longest batch so far. */
        long reservedBytes;

        Caller(HostFunction function, Arguments arguments) {
            this.function = function;
            this.arguments = arguments;
        }
    }

    private final ScalarFunction definition;
    private final HostFunction function;
    private final List<Expression> arguments;
    private final Expression wanted;

    /** Rows for which {@code wanted} is not true are not computed, and are NULL. */
    public HostCall(
            ValueType type,
            ScalarFunction definition,
            HostFunction function,
            List<Expression> arguments,
            Expression wanted) {
        super(resultDomain(type), with(arguments, wanted));
        this.definition = definition;
        this.function = function;
        this.arguments = arguments;
        this.wanted = TruthTest.of(wanted);
    }

    /** The operand as host values, which can be mixed with those of any other codec. */
    public static Expression box(Expression operand) {
        ValueType type = operand.domain().type();
        return operand.domain().isBoxed()
                ? operand
                : new HostCall(
                        type, Conversion.CONVERT, arguments -> arguments[0], List.of(operand), Constant.of(true));
    }

    private static List<Expression> with(List<Expression> arguments, Expression wanted) {
        List<Expression> operands = new ArrayList<>(arguments);
        operands.add(wanted);
        return operands;
    }

    private static Domain resultDomain(ValueType type) {
        return switch (type.kind()) {
            case BOOLEAN -> new Domain(type, Codec.WHOLE, 0, 1, true);
            case INTEGER -> Domain.anyInteger(type);
            case REAL, DOUBLE -> Domain.anyFloat(type);
            default -> Domain.unbounded(type, Codec.BOXED);
        };
    }

    public ScalarFunction definition() {
        return definition;
    }

    public List<Expression> arguments() {
        return arguments;
    }

    public Expression wanted() {
        return wanted;
    }

    public HostFunction function() {
        return function;
    }

    @Override
    public boolean isCostly() {
        return true;
    }

    @Override
    public boolean needsStatementThread() {
        return function.runsUserCode();
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Caller caller =
                frame.state(this, Caller.class, () -> new Caller(function.forThread(), new Arguments(arguments)));
        long[] wantedRows = frame.get(wanted).values();
        caller.arguments.read(frame);
        ValueType type = domain().type();
        Kind kind = type.kind();
        boolean[] nulls = out.writableNulls();
        @Nullable Object[] objects = domain().isBoxed() ? out.objects() : null;
        long contents = 0;
        int calls = 0;
        for (int i = 0, count = frame.count(); i < count; i++) {
            Object result = wantedRows[i] == 0 ? null : caller.function.apply(caller.arguments.row(i));
            nulls[i] = result == null;
            calls += (int) wantedRows[i];
            if (objects != null) {
                objects[i] = result;
                contents += result == null ? 0 : type.contentBytes(result);
                if (contents > caller.reservedBytes) {
                    frame.memory().reserve(contents + CONTENT_STEP_BYTES - caller.reservedBytes);
                    caller.reservedBytes = contents + CONTENT_STEP_BYTES;
                }
            } else if (result != null) {
                out.values()[i] = kind.isFloatingPoint()
                        ? Codec.FloatBits.encode(type.toDouble(result))
                        : type.toScaled(result, 0);
            }
        }
        frame.countHostCalls(function, calls);
        return out;
    }
}
