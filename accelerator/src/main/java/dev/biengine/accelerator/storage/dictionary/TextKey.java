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
        if (isLatin1(text)) {
            return ofBytes(text.getBytes(StandardCharsets.ISO_8859_1));
        }
        byte[] bytes = new byte[text.length() * 2];
        ByteBuffer.wrap(bytes).asCharBuffer().put(text);
        return new TextKey(bytes, true, hash(bytes, 0, bytes.length));
    }

    static TextKey ofBytes(byte[] bytes) {
        return new TextKey(bytes, false, hash(bytes, 0, bytes.length));
    }

    static String decode(byte[] bytes, boolean wide) {
        return wide ? ByteBuffer.wrap(bytes).asCharBuffer().toString() : new String(bytes, StandardCharsets.ISO_8859_1);
    }

    static long hash(byte[] bytes, int from, int to) {
        long hash = SEED + (to - from);
        long last = 0;
        if (to - from < Long.BYTES) {
            for (int i = from; i < to; i++) {
                last = last << Byte.SIZE | Byte.toUnsignedLong(bytes[i]);
            }
        } else {
            for (int i = from; i < to - Long.BYTES; i += Long.BYTES) {
                hash = mix(hash ^ (long) WORDS.get(bytes, i));
            }
            last = (long) WORDS.get(bytes, to - Long.BYTES);
        }
        return mix(mix(hash) ^ last) * MULTIPLIER;
    }

    /** Whether the memory at an address starts with these bytes. */
    boolean isAt(long address) {
        if (bytes.length < Long.BYTES) {
            int i = 0;
            while (i < bytes.length && bytes[i] == MemoryUtil.getByte(address + i)) {
                i++;
            }
            return i == bytes.length;
        }
        int last = bytes.length - Long.BYTES;
        long difference = (long) WORDS.get(bytes, last) ^ Block.word(address + last);
        for (int i = 0; i < last; i += Long.BYTES) {
            difference |= (long) WORDS.get(bytes, i) ^ Block.word(address + i);
        }
        return difference == 0;
    }

    /** The JIT drops this loop for a string that the JVM stores in Latin-1. */
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    private static long mix(long value) {
        return Math.multiplyHigh(value, MULTIPLIER) ^ (value * MULTIPLIER);
    }
}
