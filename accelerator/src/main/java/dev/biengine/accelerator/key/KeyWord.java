package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;

/** Several key parts as the digits of one number, the first being the most significant. NULL if the row has no key. */
final class KeyWord extends Expression {
    private final List<KeyPart> parts;

    KeyWord(List<KeyPart> parts) {
        super(domainOf(parts), parts.stream().map(KeyPart::value).toList());
        this.parts = parts;
    }

    private static Domain domainOf(List<KeyPart> parts) {
        long width = 1;
        boolean nullable = false;
        for (KeyPart part : parts) {
            width *= part.digits();
            nullable |= part.mayBeOutOfBounds()
                    || (part.whenNull() == KeyPart.Null.NO_KEY
                            && part.value().domain().nullable());
        }
        return Domain.ofNumbers(0, width - 1, nullable);
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        int count = frame.count();
        long[] word = out.values();
        boolean[] keyless = null;
        if (parts.isEmpty()) {
            Arrays.fill(word, 0, count, 0);
        }
        for (int index = 0; index < parts.size(); index++) {
            KeyPart part = parts.get(index);
            Vector in = frame.get(part.value());
            long shift = index == 0 ? 0 : part.digits();
            if (in.nulls() != null || part.mayBeOutOfBounds()) {
                keyless = keyless == null ? out.clearedNulls(count) : keyless;
                appendChecked(in, part, shift, count, word, keyless);
            } else if (index > 0) {
                append(in.values(), part.base(), shift, count, word);
            } else if (parts.size() == 1 && part.base() == 0) {
                return in;
            } else {
                begin(in.values(), part.base(), count, word);
            }
        }
        if (keyless == null || !domain().nullable()) {
            out.setNoNulls();
        }
        return out;
    }

    private static void begin(long[] in, long base, int count, long[] word) {
        for (int i = 0; i < count; i++) {
            word[i] = in[i] - base;
        }
    }

    private static void append(long[] in, long base, long shift, int count, long[] word) {
        for (int i = 0; i < count; i++) {
            word[i] = word[i] * shift + (in[i] - base);
        }
    }

    private static void appendChecked(Vector in, KeyPart part, long shift, int count, long[] word, boolean[] keyless) {
        long[] values = in.values();
        long min = part.min();
        long max = part.max();
        long base = part.base();
        long nullDigit = part.nullDigit();
        boolean nullHasNoKey = part.whenNull() == KeyPart.Null.NO_KEY;
        for (int i = 0; i < count; i++) {
            boolean isNull = in.isNull(i);
            boolean outside = (values[i] < min) | (values[i] > max);
            word[i] = word[i] * shift + (isNull | outside ? nullDigit : values[i] - base);
            keyless[i] |= isNull ? nullHasNoKey : outside;
        }
    }
}
