package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.value.Codec;
import org.jspecify.annotations.Nullable;

/** Any value, as its code in a dictionary that lives as long as this format. */
final class DictionaryFormat extends Format {
    private final CachedDictionary dictionary;

    DictionaryFormat(CachedDictionary dictionary) {
        super(dictionary.type(), new Codec.Coded(dictionary));
        this.dictionary = dictionary;
    }

    @Override
    public long bytes() {
        return dictionary.bytes();
    }

    @Override
    public void growAhead(Cancellation cancellation) {
        dictionary.growAhead(cancellation);
    }

    @Override
    public void rest() {
        dictionary.rest();
    }

    @Override
    public void prepareToStream(Cancellation cancellation) {
        dictionary.keepIndex(cancellation);
    }

    @Override
    boolean encode(@Nullable Object[] values, int count, long[] out, int offset) {
        try {
            dictionary.encode(values, count, out, offset);
            return true;
        } catch (ArithmeticException notOfThisLayout) {
            return false;
        }
    }

    @Override
    Object decode(long value) {
        return dictionary.value((int) value);
    }

    @Override
    protected void free() {
        dictionary.close();
    }
}
