package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Vector;

/** Takes one part back out of a {@link KeyWord}. */
final class KeyDigit extends Expression {
    private final Expression word;
    private final KeyPart part;
    private final long stride;

    KeyDigit(Expression word, KeyPart part, long stride) {
        super(part.value().domain(), word);
        this.word = word;
        this.part = part;
        this.stride = stride;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        long[] words = frame.get(word).values();
        long[] values = out.values();
        long digits = part.digits();
        long base = part.base();
        int count = frame.count();
        if (stride == 1 && word.domain().max() < digits) {
            for (int i = 0; i < count; i++) {
                values[i] = words[i] + base;
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = words[i] / stride % digits + base;
            }
        }
        if (part.whenNull() == KeyPart.Null.NO_KEY) {
            out.setNoNulls();
        } else {
            long nullValue = part.nullDigit() + base;
            boolean[] nulls = out.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = values[i] == nullValue;
            }
        }
        return out;
    }
}
