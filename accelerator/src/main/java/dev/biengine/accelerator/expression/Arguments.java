package dev.biengine.accelerator.expression;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes the rows of some expressions to host values, for one thread. Constants are decoded once, and so are the texts that keep coming. */
public final class Arguments {
    private final List<Expression> expressions;
    private final int[] varying;
    private final Vector[] vectors;
    private final @Nullable Recent[] recent;
    private final @Nullable Object[] row;
    private @Nullable Arena arena;

    public Arguments(List<Expression> expressions) {
        this.expressions = expressions;
        varying = IntStream.range(0, expressions.size())
                .filter(index -> !(expressions.get(index) instanceof Constant))
                .toArray();
        vectors = new Vector[varying.length];
        recent = new Recent[varying.length];
        row = new Object[expressions.size()];
        for (int index = 0; index < row.length; index++) {
            if (expressions.get(index) instanceof Constant constant) {
                row[index] = constant.value();
            }
        }
    }

    /** Moves on to the frame's current batch. */
    public void read(Frame frame) {
        arena = frame.arena();
        for (int i = 0; i < varying.length; i++) {
            Expression expression = expressions.get(varying[i]);
            vectors[i] = frame.get(expression);
            if (recent[i] == null
                    && frame.count() >= Recent.MIN_ROWS
                    && expression.domain().codec() instanceof Codec.Coded coded
                    && !coded.dictionary().seldomRepeats()) {
                recent[i] = new Recent(expression.domain(), frame.memory());
            }
        }
    }

    /** The values at a position of the batch, in an array that the next call reuses. */
    public @Nullable Object[] row(int position) {
        for (int i = 0; i < varying.length; i++) {
            Recent known = recent[i];
            row[varying[i]] = known == null || vectors[i].isNull(position)
                    ? Values.decode(expressions.get(varying[i]).domain(), vectors[i], position, requireNonNull(arena))
                    : known.decode(vectors[i].values()[position]);
        }
        return row;
    }

    /** The latest short value of each code that ends in the same bits. */
    private static final class Recent {
        static final int MIN_ROWS = 32;
        private static final int MAX_ENTRIES = 1 << 10;
        private static final int MAX_CONTENT_BYTES = 256;

        private final Domain domain;
        private final long[] codes;
        private final @Nullable Object[] values;

        Recent(Domain domain, QueryMemory memory) {
            this.domain = domain;
            codes = new long[Integer.highestOneBit(2 * (int) Math.min(MAX_ENTRIES / 2, domain.width()))];
            memory.reserve((long) MAX_CONTENT_BYTES * codes.length);
            values = new Object[codes.length];
        }

        Object decode(long code) {
            int slot = (int) code & (codes.length - 1);
            Object value = values[slot];
            if (value == null || codes[slot] != code) {
                value = Values.decode(domain, code);
                if (domain.type().contentBytes(value) <= MAX_CONTENT_BYTES) {
                    codes[slot] = code;
                    values[slot] = value;
                }
            }
            return value;
        }
    }
}
