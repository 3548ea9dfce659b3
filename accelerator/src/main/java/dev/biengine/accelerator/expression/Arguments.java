package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes the rows of some expressions to host values, for one thread. Constants are decoded once. */
public final class Arguments {
    private final List<Expression> expressions;
    private final int[] varying;
    private final Vector[] vectors;
    private final @Nullable Object[] row;

    public Arguments(List<Expression> expressions) {
        this.expressions = expressions;
        varying = IntStream.range(0, expressions.size())
                .filter(index -> !(expressions.get(index) instanceof Constant))
                .toArray();
        vectors = new Vector[varying.length];
        row = new Object[expressions.size()];
        for (int index = 0; index < row.length; index++) {
            if (expressions.get(index) instanceof Constant constant) {
                row[index] = constant.value();
            }
        }
    }

    /** Moves on to the frame's current batch. */
    public void read(Frame frame) {
        for (int i = 0; i < varying.length; i++) {
            vectors[i] = frame.get(expressions.get(varying[i]));
        }
    }

    /** The values at a position of the batch, in an array that the next call reuses. */
    public @Nullable Object[] row(int position) {
        for (int i = 0; i < varying.length; i++) {
            row[varying[i]] = Values.decode(expressions.get(varying[i]).domain(), vectors[i], position);
        }
        return row;
    }
}
