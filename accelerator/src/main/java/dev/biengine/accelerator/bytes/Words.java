package dev.biengine.accelerator.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Works on bytes eight at a time. Arrays must have room for a word to be read at any position of a range. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;
    public static final int NOT_FOUND = -1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Unknown to whoever writes the rows, who could otherwise make them all collide. */
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    private Words() {}

    /** With the first byte as the lowest. */
    public static long get(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static void put(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** With the first byte as the highest. */
    public static long getNumber(byte[] bytes, int at) {
        return Long.reverseBytes(get(bytes, at));
    }

    public static void putNumber(byte[] bytes, int at, long number) {
        put(bytes, at, Long.reverseBytes(number));
    }

    /** The word at a position before {@code to}, with zeros from there on. */
    public static long upTo(byte[] bytes, int at, int to) {
        return get(bytes, at) & (-1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - to)));
    }

    /** The first eight bytes of a range as a signed long that is never lower for a later string. */
    public static long prefix(byte[] bytes, int from, int to) {
        return (from < to ? Long.reverseBytes(upTo(bytes, from, to)) : 0) ^ Long.MIN_VALUE;
    }

    /** The high bit of each byte that is zero, and perhaps of those after one. */
    public static long zeros(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }

    public static boolean isAscii(byte[] bytes, int from, int to) {
        long all = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            all |= get(bytes, at);
        }
        return at == to || ((all | upTo(bytes, at, to)) & HIGH_BITS) == 0;
    }

    public static long hash(byte[] bytes, int from, int to) {
        long hash = SEED + (to - from);
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash ^ get(bytes, at));
        }
        return mix(mix(hash) ^ (at == to ? 0 : upTo(bytes, at, to))) * MULTIPLIER;
    }

    /** Orders two ranges by their unsigned bytes. */
    public static int compare(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        long leftPrefix = prefix(left, leftFrom, leftTo);
        long rightPrefix = prefix(right, rightFrom, rightTo);
        if (leftPrefix != rightPrefix) {
            return leftPrefix < rightPrefix ? -1 : 1;
        }
        int common = Math.min(leftTo - leftFrom, rightTo - rightFrom);
        int same = commonPrefix(left, leftFrom, right, rightFrom, common);
        return same < common
                ? Byte.compareUnsigned(left[leftFrom + same], right[rightFrom + same])
                : (leftTo - leftFrom) - (rightTo - rightFrom);
    }

    /** How many of the first {@code length} bytes agree before one differs. */
    public static int commonPrefix(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
        for (int i = 0; i < length; i += Long.BYTES) {
            long difference = get(left, leftFrom + i) ^ get(right, rightFrom + i);
            if (difference != 0) {
                return Math.min(length, i + Long.numberOfTrailingZeros(difference) / Byte.SIZE);
            }
        }
        return length;
    }

    /** Where some other bytes first occur in a range, or {@link #NOT_FOUND}. Their first and last rule most places out. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] sought, int soughtFrom, int length) {
        if (length == 0) {
            return from;
        }
        long first = ONES * Byte.toUnsignedLong(sought[soughtFrom]);
        long last = ONES * Byte.toUnsignedLong(sought[soughtFrom + length - 1]);
        int latest = to - length;
        for (int at = from; at <= latest; at += Long.BYTES) {
            long candidates = zeros((get(bytes, at) ^ first) | (get(bytes, at + length - 1) ^ last));
            for (; candidates != 0; candidates &= candidates - 1) {
                int place = at + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
                if (place <= latest && commonPrefix(bytes, place, sought, soughtFrom, length) == length) {
                    return place;
                }
            }
        }
        return NOT_FOUND;
    }

    /** A copy that these methods can read. */
    public static byte[] padded(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length + Long.BYTES);
    }

    private static long mix(long value) {
        return Math.multiplyHigh(value, MULTIPLIER) ^ (value * MULTIPLIER);
    }
}
