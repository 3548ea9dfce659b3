package dev.biengine.accelerator.function;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.compile.Site;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.cast.Printing;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;

/** One use of a function. Its methods throw {@link ArithmeticException} where an operand rules a kernel out. */
public record Call(ScalarFunction definition, ValueType type, HostFunction host, List<Expression> operands, Site site) {
    private static final class NoKernel extends ArithmeticException {
        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    /** Leaves the call to the host unless this holds. */
    public static void require(boolean condition) {
        if (!condition) {
            throw new NoKernel();
        }
    }

    /** The kernel, or else the host's code. */
    public Expression compile() {
        Expression kernel;
        try {
            kernel = definition.compile(this);
        } catch (ArithmeticException noKernel) {
            kernel = null;
        }
        return kernel != null ? kernel : site.call(type, definition, host, operands);
    }

    public int size() {
        return operands.size();
    }

    public Expression operand(int index) {
        return operands.get(index);
    }

    public Kind kind(int index) {
        return operand(index).domain().type().kind();
    }

    /** Any operand as the bytes of its text. */
    public Expression text(int index) {
        return Printing.asText(operand(index), site);
    }

    /** A whole number that an int holds. */
    public Expression integer(int index) {
        Domain domain = operand(index).domain();
        require(kind(index).isExactNumber() && domain.codec().equals(Codec.WHOLE));
        require(domain.min() >= Integer.MIN_VALUE && domain.max() <= Integer.MAX_VALUE);
        return operand(index);
    }

    public String constantText(int index) {
        Object value = operand(index) instanceof Constant constant ? constant.value() : null;
        require(value != null && kind(index) == Kind.TEXT);
        return operand(index).domain().type().toText(requireNonNull(value));
    }

    public int constantInteger(int index) {
        require(integer(index) instanceof Constant constant && !constant.isNull());
        return (int) operand(index).domain().min();
    }

    /** The domain of a result that is a string of bytes. */
    public Domain bytes() {
        return Domain.ofBytes(type, type.layout(), true);
    }

    /** The domain of a whole or boolean result. */
    public Domain between(long min, long max) {
        return new Domain(type, Codec.WHOLE, min, max, true);
    }

    /** A kernel without state that is NULL where any input is. */
    public Expression forEachRow(Domain result, List<Expression> inputs, RowFunction function) {
        return forEachRow(new RowCall.Kernel(result, true, () -> function), inputs);
    }

    /** It runs once for each combination of its inputs where those are few, and else for the rows that reach it. */
    public Expression forEachRow(RowCall.Kernel kernel, List<Expression> inputs) {
        return site.forEachRow(kernel, inputs, host, operands);
    }

    public Resources resources() {
        return site.pipeline().resources();
    }

    public double rows() {
        return site.pipeline().estimatedRows();
    }
}
