package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.List;

/** The number of a row's key, or NULL if it has none or the look-up does not know it: the probe of a join. */
public final class KeyNumber extends Expression {
    private final KeyLookup lookup;

    public KeyNumber(List<Expression> words, KeyLookup lookup) {
        super(Domain.ofNumbers(0, Math.max(0, lookup.size() - 1), true), words);
        this.lookup = lookup;
    }

    /** The words' arrays for the frame's batch. */
    public static long[][] read(List<Expression> words, Frame frame) {
        long[][] arrays = new long[words.size()][];
        for (int word = 0; word < arrays.length; word++) {
            arrays[word] = frame.get(words.get(word)).values();
        }
        return arrays;
    }

    @Override
    public boolean isCostly() {
        return true;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        int count = frame.count();
        long[] numbers = out.values();
        lookup.find(read(operands(), frame), count, numbers);
        for (Expression word : operands()) {
            boolean[] keyless = frame.get(word).nulls();
            for (int i = 0; keyless != null && i < count; i++) {
                numbers[i] |= keyless[i] ? KeyLookup.ABSENT : 0;
            }
        }
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= numbers[i];
        }
        if (signs >= 0) {
            out.setNoNulls();
        } else {
            boolean[] nulls = out.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = numbers[i] < 0;
            }
        }
        return out;
    }
}
