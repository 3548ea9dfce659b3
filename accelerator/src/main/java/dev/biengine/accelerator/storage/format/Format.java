package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.memory.Shared;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** One way to turn a column's host values into longs and back. Whatever holds such longs holds the format. */
public abstract sealed class Format extends Shared
        permits ExactFormat, ShortDecimalFormat, FloatBitsFormat, DictionaryFormat {
    final ValueType type;
    private final Codec codec;

    Format(ValueType type, Codec codec) {
        this.type = type;
        this.codec = codec;
    }

    public final ValueType type() {
        return type;
    }

    /** The longs of formats with equal codecs can be mixed. */
    public final Codec codec() {
        return codec;
    }

    /** The memory that the format itself takes. */
    public long bytes() {
        return 0;
    }

    /** Prepares for more values, if that takes long. Call it often while encoding. */
    public void growAhead(Cancellation cancellation) {}

    /** Frees what only encoding needs, if that is much. Call it when a statement is done with the column. */
    public void rest() {}

    /** After this, encoding a value for the second time takes no memory. */
    public void prepareToStream(Cancellation cancellation) {}

    /**
     * Puts the longs of the first {@code count} values at {@code offset}, skipping nulls.
     *
     * @return false if one of them has no long in this format
     */
    abstract boolean encode(@Nullable Object[] values, int count, long[] out, int offset);

    abstract Object decode(long value);

    @Override
    protected void free() {}
}
