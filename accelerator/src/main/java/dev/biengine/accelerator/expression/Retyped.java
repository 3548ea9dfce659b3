package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;

/** Another expression's longs under a different domain. Costs nothing. */
public final class Retyped extends Expression {
    private final Expression source;

    private Retyped(Expression source, Domain domain) {
        super(domain, source);
        this.source = source;
    }

    public static Expression of(Expression operand, ValueType type) {
        return of(operand, type, operand.domain().codec());
    }

    public static Expression of(Expression operand, ValueType type, Codec codec) {
        return of(operand, operand.domain().as(type, codec));
    }

    public static Expression of(Expression operand, Domain domain) {
        if (operand instanceof Constant constant) {
            return constant.isNull()
                    ? Constant.nullLike(domain)
                    : Constant.of(domain.type(), domain.codec(), constant.encoded());
        }
        return domain.equals(operand.domain()) ? operand : new Retyped(operand.source(), domain);
    }

    @Override
    public Expression source() {
        return source;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        return frame.get(source);
    }
}
