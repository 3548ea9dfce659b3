package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.WideLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The formats that one column can have, narrowest first, and the one that it has now. The column moves up when a value
 * does not fit, and starts again at the bottom once nothing holds its format. The last format takes every value.
 *
 * <p>Each method returns a format that the caller must close.
 */
public final class FormatLadder {
    private final ValueType type;
    private final Reservation reservation;
    private final List<Supplier<Format>> steps = new ArrayList<>();
    private int step;
    private @Nullable Format current;

    public FormatLadder(ValueType type, Reservation reservation) {
        this.type = type;
        this.reservation = reservation;
        switch (type.kind()) {
            case BOOLEAN, INTEGER, DATE, MONTHS -> addExact(Codec.WHOLE);
            case DECIMAL -> {
                scales().filter(scale -> scale == type.scale()).forEach(scale -> addExact(new Codec.Scaled(scale)));
                addDictionary(() -> new WideLayout(type, type.scale()));
            }
            case DECFLOAT -> scales().forEach(scale -> addExact(new Codec.Scaled(scale)));
            case DOUBLE -> scales().forEach(scale -> steps.add(() -> new ShortDecimalFormat(type, scale)));
            case TIME, TIMESTAMP, ZONED_TIME, ZONED_TIMESTAMP, DURATION ->
                Codec.ofTimes(type.kind()).forEach(this::addExact);
            default -> {}
        }
        if (type.kind().isFloatingPoint()) {
            steps.add(() -> new FloatBitsFormat(type));
        } else {
            addDictionary(type::layout);
        }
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
        if (current != null && !current.codec().equals(tooNarrow.codec())) {
            return current.tryRetain() ? current : moveTo(0);
        }
        return moveTo(step + 1);
    }

    private Format moveTo(int next) {
        current = steps.get(next).get();
        step = next;
        return current;
    }

    private void addExact(Codec codec) {
        steps.add(() -> new ExactFormat(type, codec));
    }

    private void addDictionary(Supplier<Layout> layout) {
        steps.add(() -> new DictionaryFormat(new CachedDictionary(type, layout.get(), reservation)));
    }

    private static IntStream scales() {
        return IntStream.rangeClosed(0, PowersOfTen.MAX_EXPONENT);
    }
}
