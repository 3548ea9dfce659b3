package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;

/** Finds the parts of normalized JSON, which is valid and has no spaces. A part of it is normalized JSON too. */
final class JsonScanner {
    static final long ABSENT = -1;

    private static final long QUOTES = Words.ONES * '"';
    private static final long BACKSLASHES = Words.ONES * '\\';

    private JsonScanner() {}

    /** The span of an object's first member whose name, in quotes, is the first {@code length} of some padded bytes. */
    static long member(byte[] bytes, long object, byte[] name, int length) {
        int at = Arena.start(object);
        if (bytes[at] != '{' || bytes[at + 1] == '}') {
            return ABSENT;
        }
        do {
            int colon = afterString(bytes, at + 1);
            int end = afterValue(bytes, colon + 1);
            if (colon - at - 1 == length && Words.commonPrefix(bytes, at + 1, name, 0, length) == length) {
                return Arena.span(colon + 1, end);
            }
            at = end;
        } while (bytes[at] == ',');
        return ABSENT;
    }

    /** The span of an array's element, counted from one. */
    static long element(byte[] bytes, long array, long number) {
        int at = Arena.start(array);
        if (bytes[at] != '[' || bytes[at + 1] == ']') {
            return ABSENT;
        }
        long seen = 0;
        do {
            int end = afterValue(bytes, at + 1);
            if (++seen == number) {
                return Arena.span(at + 1, end);
            }
            at = end;
        } while (bytes[at] == ',');
        return ABSENT;
    }

    /** How many elements an array has; {@link #ABSENT} for any other value. */
    static long length(byte[] bytes, long array) {
        int at = Arena.start(array);
        if (bytes[at] != '[') {
            return ABSENT;
        }
        long count = 0;
        for (; bytes[at] != ']' && bytes[at + 1] != ']'; count++) {
            at = afterValue(bytes, at + 1);
        }
        return count;
    }

    /** For a value inside an object or an array. */
    private static int afterValue(byte[] bytes, int from) {
        int depth = 0;
        for (int at = from; ; ) {
            byte next = bytes[at];
            if (next == '"') {
                at = afterString(bytes, at);
                continue;
            }
            if (next == '{' || next == '[') {
                depth++;
            } else if (depth == 0 && (next == '}' || next == ']' || next == ',')) {
                return at;
            } else if (next == '}' || next == ']') {
                depth--;
            }
            at++;
        }
    }

    private static int afterString(byte[] bytes, int quote) {
        for (int at = quote + 1; ; ) {
            long word = Words.get(bytes, at);
            long stops = Words.zeros(word ^ QUOTES) | Words.zeros(word ^ BACKSLASHES);
            at += Long.numberOfTrailingZeros(stops) / Byte.SIZE;
            if (stops != 0) {
                if (bytes[at] == '"') {
                    return at + 1;
                }
                at += 2;
            }
        }
    }
}
