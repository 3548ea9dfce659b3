package dev.biengine.accelerator.bytes;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Text as the engine holds it: UTF-8, except that each half of a surrogate pair takes three bytes of its own. So bytes
 * sort as Java's strings do, a piece of a string is a piece of its bytes, and a lone surrogate survives, which it
 * would not in the JDK's character set of this name. A <em>character</em> here is a UTF-16 code unit.
 */
public final class Cesu8 {
    public static final int MAX_BYTES_PER_CHARACTER = 3;

    private Cesu8() {}

    public static byte[] encode(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        if (!hasSurrogates(text)) {
            return utf8;
        }
        byte[] bytes = new byte[Math.multiplyExact(text.length(), MAX_BYTES_PER_CHARACTER)];
        int end = 0;
        for (int i = 0; i < text.length(); i++) {
            end = put(bytes, end, text.charAt(i));
        }
        return Arrays.copyOf(bytes, end);
    }

    public static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        // The JDK replaces what is not UTF-8.
        if (text.indexOf('\uFFFD') < 0) {
            return text;
        }
        StringBuilder characters = new StringBuilder();
        for (int at = from; at < to; at += width(bytes[at])) {
            characters.append(get(bytes, at));
        }
        return characters.toString();
    }

    public static String decode(Arena arena, long span) {
        return decode(arena.array(), Arena.start(span), Arena.end(span));
    }

    /** The bytes of the character that starts with this one. */
    public static int width(byte first) {
        return first >= 0 ? 1 : first < (byte) 0xE0 ? 2 : 3;
    }

    public static char get(byte[] bytes, int at) {
        int first = bytes[at];
        return (char)
                switch (width(bytes[at])) {
                    case 1 -> first;
                    case 2 -> (first & 0x1F) << 6 | (bytes[at + 1] & 0x3F);
                    default -> (first & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F);
                };
    }

    /** Returns the position after it. */
    public static int put(byte[] bytes, int at, char character) {
        if (character < 0x80) {
            bytes[at] = (byte) character;
            return at + 1;
        }
        int last = at + (character < 0x800 ? 1 : 2);
        bytes[last - 1] = (byte) (0x80 | (character >> 6 & 0x3F));
        bytes[last] = (byte) (0x80 | (character & 0x3F));
        bytes[at] = (byte) (character < 0x800 ? 0xC0 | character >> 6 : 0xE0 | character >> 12);
        return last + 1;
    }

    /** How many characters a range has. The array is as for {@link Words}, here and below. */
    public static int length(byte[] bytes, int from, int to) {
        int continuations = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.upTo(bytes, at, to);
            if ((word & Words.HIGH_BITS) != 0) {
                continuations += Long.bitCount(word & ~(word << 1) & Words.HIGH_BITS);
            }
        }
        return to - from - continuations;
    }

    /** The position after the first {@code count} characters, or after all if there are fewer. */
    public static int skip(byte[] bytes, int from, int to, long count) {
        int at = (int) Math.min(to, from + count);
        if (at == to || Words.isAscii(bytes, from, at)) {
            return at;
        }
        at = from;
        for (long left = count; left > 0 && at < to; left--) {
            at += width(bytes[at]);
        }
        return at;
    }

    /** The position before the last {@code count} characters, or before all if there are fewer. */
    public static int skipBack(byte[] bytes, int from, int to, long count) {
        int at = (int) Math.max(from, to - count);
        if (at == from || Words.isAscii(bytes, at, to)) {
            return at;
        }
        at = to;
        for (long left = count; left > 0 && at > from; ) {
            left -= bytes[--at] < (byte) 0xC0 ? 0 : 1;
        }
        return at;
    }

    /** Whether a range of this encoding, or of UTF-8, is the same text in the other. */
    static boolean isAlsoUtf8(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if ((bytes[at] & 0xF0) == 0xF0 || (bytes[at] == (byte) 0xED && Byte.toUnsignedInt(bytes[at + 1]) >= 0xA0)) {
                return false;
            }
        }
        return true;
    }

    /** The JIT drops this loop for a string that the JVM stores in Latin-1. */
    private static boolean hasSurrogates(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
