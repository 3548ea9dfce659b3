package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The same value in every row. Its domain is nullable only if it is NULL. */
public final class Constant extends Expression {
    private Constant(Domain domain) {
        super(domain);
    }

    public static Constant of(HostValue constant) {
        return firstOf(Values.encode(constant.type(), new @Nullable Object[] {constant.value()}));
    }

    public static Constant of(ValueType type, Codec codec, long encoded) {
        return new Constant(new Domain(type, codec, encoded, encoded, false));
    }

    public static Constant of(boolean value) {
        return new Constant(Domain.ofBooleans(false).withBounds(value ? 1 : 0, value ? 1 : 0));
    }

    public static Constant of(long number) {
        return new Constant(Domain.ofNumbers(number, number, false));
    }

    /** The domain's smallest long, or NULL if it is nullable. */
    public static Constant like(Domain domain) {
        return new Constant(domain.withBounds(domain.min(), domain.min()));
    }

    public static Constant firstOf(Column column) {
        Domain domain = column.domain();
        return column.isNull(0) ? nullLike(domain) : of(domain.type(), domain.codec(), column.values()[0]);
    }

    /** A NULL that can stand beside values of this domain without widening their bounds. */
    public static Constant nullLike(Domain domain) {
        return new Constant(new Domain(domain.type(), domain.codec(), domain.min(), domain.min(), true));
    }

    public static boolean isNull(Expression expression) {
        return expression instanceof Constant constant && constant.isNull();
    }

    public boolean isNull() {
        return domain().nullable();
    }

    public boolean isTrue() {
        return !isNull() && encoded() != 0;
    }

    public long encoded() {
        return domain().min();
    }

    public @Nullable Object value() {
        return isNull() ? null : Values.decode(domain(), encoded());
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        return frame.state(this, Vector.class, () -> {
            Arrays.fill(out.values(), encoded());
            if (isNull()) {
                Arrays.fill(out.writableNulls(), true);
            }
            return out;
        });
    }
}
