package dev.biengine.accelerator.bytes;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.HexFormat;

/** Writes and reads numbers in ASCII. A method that writes returns the position after what it wrote. */
public final class Digits {
    /** With a sign. */
    public static final int MAX_LONG_LENGTH = 20;

    private Digits() {}

    public static boolean isDigit(byte character) {
        return (char) (character - '0') <= 9;
    }

    public static int readPair(byte[] bytes, int at) {
        return 10 * (bytes[at] - '0') + bytes[at + 1] - '0';
    }

    public static int writePair(int number, byte[] bytes, int at) {
        bytes[at] = (byte) ('0' + number / 10);
        bytes[at + 1] = (byte) ('0' + number % 10);
        return at + 2;
    }

    /** Writes {@code units / 10^scale}, with that many digits after the point. */
    public static int write(long units, int scale, byte[] bytes, int at) {
        int start = at;
        if (units < 0) {
            bytes[start++] = '-';
        }
        int digits = Math.max(scale + 1, count(units));
        int end = start + digits + (scale > 0 ? 1 : 0);
        // Negative, since the least long has no opposite.
        long rest = -Math.abs(units);
        int position = end;
        for (int i = 0; i < scale; i++, rest /= 10) {
            bytes[--position] = (byte) ('0' - rest % 10);
        }
        if (scale > 0) {
            bytes[--position] = '.';
        }
        for (; position - start >= 2; rest /= 100) {
            position -= 2;
            writePair((int) -(rest % 100), bytes, position);
        }
        if (position > start) {
            bytes[start] = (byte) ('0' - rest);
        }
        return end;
    }

    /** Writes a point and a fraction's digits, without trailing zeros; nothing for zero. */
    public static int writeFraction(long units, int scale, byte[] bytes, int at) {
        if (units == 0) {
            return at;
        }
        byte before = bytes[at - 1];
        int end = write(units, scale, bytes, at - 1);
        bytes[at - 1] = before;
        while (bytes[end - 1] == '0') {
            end--;
        }
        return end;
    }

    /** Writes the bytes of a range as two hexadecimal digits each, and up to a word more. */
    public static int writeHex(byte[] bytes, int from, int to, int at) {
        int position = at;
        for (int i = from; i < to; i += Integer.BYTES, position += Long.BYTES) {
            Words.put(bytes, position, hexOf((int) Words.get(bytes, i)));
        }
        return at + 2 * (to - from);
    }

    /** Writes the bytes that pairs of hexadecimal digits stand for; returns -1 at any other character. */
    public static int readHex(byte[] bytes, int from, int to, int at) {
        int position = at;
        for (int i = from; i < to; i += 2) {
            if (!HexFormat.isHexDigit(bytes[i] & 0xFF) || !HexFormat.isHexDigit(bytes[i + 1] & 0xFF)) {
                return -1;
            }
            bytes[position++] = (byte) (HexFormat.fromHexDigit(bytes[i]) << 4 | HexFormat.fromHexDigit(bytes[i + 1]));
        }
        return position;
    }

    /** The eight digits of four bytes, all with the first as the lowest. */
    public static long hexOf(int four) {
        long spread = Integer.toUnsignedLong(four);
        spread = (spread | spread << 16) & 0x0000FFFF0000FFFFL;
        spread = (spread | spread << 8) & 0x00FF00FF00FF00FFL;
        long digits = (spread >>> 4 | spread << 8) & 0x0F0F0F0F0F0F0F0FL;
        long letters = (digits + 6 * Words.ONES) >>> 4 & Words.ONES;
        return digits + '0' * Words.ONES + letters * ('a' - '0' - 10);
    }

    private static int count(long number) {
        return number == Long.MIN_VALUE
                ? MAX_LONG_LENGTH - 1
                : LongMath.log10(Math.abs(number) | 1, RoundingMode.FLOOR) + 1;
    }
}
