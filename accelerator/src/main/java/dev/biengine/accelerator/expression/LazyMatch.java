package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Whether a long lies in a set that is worked out block by block, as rows need it. For scans that may stop early. */
public final class LazyMatch extends Expression {
    private static final int BLOCK_BITS = 12;
    private static final int BLOCK_SIZE = 1 << BLOCK_BITS;

    /** Gives a bit for each of some consecutive longs. Thread-safe. */
    @FunctionalInterface
    public interface Members {
        long[] bits(int first, int count);
    }

    private final Expression operand;
    private final Members members;
    private final AtomicReferenceArray<long @Nullable []> blocks;

    /** The operand's longs are codes of a dictionary. */
    public LazyMatch(Expression operand, Members members) {
        super(Domain.ofBooleans(operand.domain().nullable()), operand);
        this.operand = operand;
        this.members = members;
        blocks = new AtomicReferenceArray<>((int) (operand.domain().max() >>> BLOCK_BITS) + 1);
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Vector codes = frame.get(operand);
        boolean[] nulls = out.writableNulls();
        for (int i = 0, count = frame.count(); i < count; i++) {
            nulls[i] = codes.isNull(i);
            out.values()[i] = nulls[i] ? 0 : bit((int) codes.values()[i]);
        }
        Nulls.dropIfEmpty(out, frame.count());
        return out;
    }

    private long bit(int code) {
        long[] bits = blocks.get(code >>> BLOCK_BITS);
        if (bits == null) {
            int first = code & -BLOCK_SIZE;
            bits = members.bits(
                    first, (int) Math.min(BLOCK_SIZE, operand.domain().max() + 1 - first));
            blocks.set(code >>> BLOCK_BITS, bits);
        }
        return bits[(code & (BLOCK_SIZE - 1)) >>> 6] >>> code & 1;
    }

    /** Also keeps it from being tabulated. */
    @Override
    public boolean isCostly() {
        return true;
    }
}
