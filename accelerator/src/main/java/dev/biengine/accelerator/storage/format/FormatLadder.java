package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The formats that one column can have, narrowest first, and the one that it has now. The column moves up when a value
 * does not fit, and starts again at the bottom once nothing holds its format. The last format takes every value.
 *
 * <p>Each method returns a format that the caller must close.
 */
public final class FormatLadder {
    private static final int[] SECOND_SCALES = {0, 3, 6, 9};

    private final ValueType type;

    private final Reservation reservation;
    private final int[] scales;
    private @Nullable Format current;

    public FormatLadder(ValueType type, Reservation reservation) {
        this.type = type;

        this.reservation = reservation;
        this.scales = scalesOf(type);
    }

    public synchronized Format current() {
        return current != null && current.tryRetain() ? current : moveTo(0);
    }

    /** Starts afresh, with a new dictionary if the column needs one. */
    public synchronized Format restart() {
        return moveTo(0);
    }

    /** The format to try after one that a value did not fit. */
    synchronized Format after(Format tooNarrow) {
        if (current != null && !current.codec().equals(tooNarrow.codec()) && current.tryRetain()) {
            return current;
        }
        int failed = Arrays.binarySearch(scales, ((Codec.Scaled) tooNarrow.codec()).scale());
        return moveTo(failed + 1);
    }

    private Format moveTo(int step) {
        current = create(step);
        return current;
    }

    private Format create(int step) {
        if (step < scales.length) {
            return type.kind() == Kind.DOUBLE
                    ? new ShortDecimalFormat(type, scales[step])
                    : new ExactFormat(type, scales[step]);
        }
        return type.kind().isFloatingPoint()
                ? new FloatBitsFormat(type)
                : new DictionaryFormat(new CachedDictionary(type, reservation));
    }

    private static int[] scalesOf(ValueType type) {
        IntStream all = IntStream.rangeClosed(0, PowersOfTen.MAX_EXPONENT);
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, DATE -> new int[] {0};
            case DECIMAL -> all.filter(scale -> scale == type.scale()).toArray();
            case DOUBLE, DECFLOAT -> all.toArray();
            case TIME, TIMESTAMP -> SECOND_SCALES;
            case REAL, TEXT, OTHER -> new int[0];
        };
    }
}
