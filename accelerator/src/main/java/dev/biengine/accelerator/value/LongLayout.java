package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Words;

/** Booleans, integers, dates and floats, as the eight bytes of their longs under {@link #codec}, the lowest first. */
public record LongLayout(ValueType type) implements Layout {
    public Codec codec() {
        return type.kind().isFloatingPoint() ? Codec.FLOAT_BITS : Codec.WHOLE;
    }

    @Override
    public byte[] toBytes(Object value) {
        byte[] bytes = new byte[Long.BYTES];
        Words.put(bytes, 0, Values.encode(type, codec(), value));
        return bytes;
    }

    @Override
    public Object fromBytes(byte[] bytes, int from, int to) {
        return Values.decode(type, codec(), Words.get(bytes, from));
    }

    @Override
    public boolean isOrdered() {
        return false;
    }
}
