package dev.biengine.accelerator.compile;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A piece of a LIKE pattern, searched for eight characters at a time by its first and last one. */
record Infix(String text) {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** The low byte of each character, which is enough to rule most positions out. */
    @SuppressWarnings("deprecation") // Dropping the high bytes is the very point.
    static byte[] lowBytes(String characters) {
        byte[] bytes = new byte[characters.length()];
        characters.getBytes(0, bytes.length, bytes, 0);
        return bytes;
    }

    /** The first position from {@code from} at which the text occurs; the characters' length if there is none. */
    int next(String characters, byte[] lowBytes, int from) {
        int span = text.length() - 1;
        long first = ONES * (text.charAt(0) & 0xFF);
        long last = ONES * (text.charAt(span) & 0xFF);
        int position = from;
        for (int limit = lowBytes.length - span - Long.BYTES; position <= limit; position += Long.BYTES) {
            long differences = ((long) WORDS.get(lowBytes, position) ^ first)
                    | ((long) WORDS.get(lowBytes, position + span) ^ last);
            for (long zeros = (differences - ONES) & ~differences & HIGH_BITS; zeros != 0; zeros &= zeros - 1) {
                int candidate = position + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
                if (characters.startsWith(text, candidate)) {
                    return candidate;
                }
            }
        }
        int found = characters.indexOf(text, position);
        return found < 0 ? characters.length() : found;
    }
}
