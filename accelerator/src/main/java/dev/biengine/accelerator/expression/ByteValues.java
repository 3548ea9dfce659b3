package dev.biengine.accelerator.expression;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** Coded or boxed values as bytes in the frame's arena. */
public final class ByteValues extends Expression {
    private final Expression operand;

    private ByteValues(Expression operand) {
        super(
                Domain.ofBytes(
                        operand.domain().type(),
                        operand.domain().layout(),
                        operand.domain().nullable()),
                operand);
        this.operand = operand;
    }

    public static Expression of(Expression operand) {
        return operand.domain().codec() instanceof Codec.Bytes ? operand : new ByteValues(operand);
    }

    public Expression operand() {
        return operand;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Vector in = frame.get(operand);
        int count = frame.count();
        long[] spans = out.values();
        if (!(operand.domain().codec() instanceof Codec.Coded coded)) {
            Layout layout = domain().layout();
            for (int i = 0; i < count; i++) {
                spans[i] = in.isNull(i) ? 0 : frame.arena().add(layout.toBytes(requireNonNull(in.objects()[i])));
            }
        } else if (operand instanceof Constant) {
            coded.dictionary().read(in.values(), in.nulls(), 1, frame.arena(), spans);
            Arrays.fill(spans, 0, count, spans[0]);
        } else {
            coded.dictionary().read(in.values(), in.nulls(), count, frame.arena(), spans);
        }
        out.shareNulls(in.nulls());
        return out;
    }
}
