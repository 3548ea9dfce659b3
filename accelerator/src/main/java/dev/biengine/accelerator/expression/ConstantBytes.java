package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** The same bytes in every row. */
public final class ConstantBytes extends Expression {
    private final byte[] bytes;

    public ConstantBytes(Domain domain, byte[] bytes) {
        super(domain.withNullable(false));
        this.bytes = bytes;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Arrays.fill(out.values(), 0, frame.count(), frame.arena().add(bytes));
        out.setNoNulls();
        return out;
    }
}
