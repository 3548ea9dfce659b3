package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.storage.memory.Block;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * A string as a dictionary stores it: one byte for each character if all are Latin-1, otherwise each UTF-16 code unit
 * in two bytes, high one first. No character set would keep a lone surrogate.
 */
record TextKey(byte[] bytes, boolean wide, long hash) {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    /** Unknown to whoever writes the rows, who could otherwise make them all collide. */
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    static TextKey of(String text) {
        byte[] narrow = text.getBytes(StandardCharsets.ISO_8859_1);
        if (text.equals(new String(narrow, StandardCharsets.ISO_8859_1))) {
            return new TextKey(narrow, false, hash(narrow));
        }
        byte[] bytes = new byte[text.length() * 2];
        ByteBuffer.wrap(bytes).asCharBuffer().put(text);
        return new TextKey(bytes, true, hash(bytes));
    }

    static String decode(byte[] bytes, boolean wide) {
        return wide ? ByteBuffer.wrap(bytes).asCharBuffer().toString() : new String(bytes, StandardCharsets.ISO_8859_1);
    }

    static long hash(byte[] bytes) {
        long hash = SEED + bytes.length;
        int i = 0;
        for (; i + Long.BYTES <= bytes.length; i += Long.BYTES) {
            hash = mix(hash ^ (long) WORDS.get(bytes, i));
        }
        long tail = 0;
        for (; i < bytes.length; i++) {
            tail = tail << Byte.SIZE | Byte.toUnsignedLong(bytes[i]);
        }
        return mix(mix(hash) ^ tail) * MULTIPLIER;
    }

    /** Whether the memory at an address starts with these bytes. */
    boolean isAt(long address) {
        int i = 0;
        for (; i + Long.BYTES <= bytes.length; i += Long.BYTES) {
            if ((long) WORDS.get(bytes, i) != Block.word(address + i)) {
                return false;
            }
        }
        for (; i < bytes.length; i++) {
            if (bytes[i] != MemoryUtil.getByte(address + i)) {
                return false;
            }
        }
        return true;
    }

    private static long mix(long value) {
        return Math.multiplyHigh(value, MULTIPLIER) ^ (value * MULTIPLIER);
    }
}
