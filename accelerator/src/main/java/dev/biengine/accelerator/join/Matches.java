package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Vector;
import java.util.List;

/** Says which stored rows may match each row that flows: those at a range of places. */
sealed interface Matches permits Matches.ByKey, Band {
    /** Sets each row's first place, and the one after its last. */
    void find(Frame frame, int[] firsts, int[] ends);

    List<Expression> expressions();

    /** The rows of key {@code k} lie from {@code starts[k]} up to {@code starts[k + 1]}. */
    record ByKey(Expression keyNumber, int[] starts) implements Matches {
        @Override
        public void find(Frame frame, int[] firsts, int[] ends) {
            Vector numbers = frame.get(keyNumber);
            for (int i = 0, count = frame.count(); i < count; i++) {
                boolean none = numbers.isNull(i);
                firsts[i] = none ? 0 : starts[(int) numbers.values()[i]];
                ends[i] = none ? 0 : starts[(int) numbers.values()[i] + 1];
            }
        }

        @Override
        public List<Expression> expressions() {
            return List.of(keyNumber);
        }
    }
}
