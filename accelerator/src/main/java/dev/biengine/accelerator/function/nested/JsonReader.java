package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Digits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Checks and normalizes the usual JSON text, on one thread: without escapes, exponents or deep nesting. All other text,
 * valid or not, is for the host.
 */
final class JsonReader {
    private static final int MAX_DEPTH = 64;
    private static final List<byte[]> WORDS =
            Stream.of("true", "false", "null").map(Cesu8::encode).toList();

    private byte[] bytes = new byte[0];
    private int at;
    private int end;
    private int written;

    /** The span of the same without spaces, or {@link JsonValues#UNUSUAL}. */
    long normalize(Arena arena, long text) {
        bytes = arena.room(Arena.length(text));
        at = Arena.start(text);
        end = Arena.end(text);
        written = arena.size();
        return arena.isAlsoUtf8(text) && value(0) && next() < 0 ? arena.commit(written) : JsonValues.UNUSUAL;
    }

    /** Skips spaces, and gives the byte after them; negative at the end. */
    private int next() {
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
        return at < end ? bytes[at] & 0xFF : -1;
    }

    private boolean take(char expected) {
        return next() == expected && copy(at + 1);
    }

    private boolean copy(int to) {
        while (at < to) {
            bytes[written++] = bytes[at++];
        }
        return true;
    }

    private boolean value(int depth) {
        int first = next();
        if (first != '{' && first != '[') {
            return first == '"' ? string() : first > '9' ? word() : number();
        }
        char close = first == '{' ? '}' : ']';
        copy(at + 1);
        if (take(close)) {
            return true;
        }
        do {
            if (depth == MAX_DEPTH
                    || (first == '{' && !(next() == '"' && string() && take(':')))
                    || !value(depth + 1)) {
                return false;
            }
        } while (take(','));
        return take(close);
    }

    private boolean string() {
        int close = JsonValues.plainEnd(bytes, at + 1, end);
        return close < end && bytes[close] == '"' && copy(close + 1);
    }

    private boolean word() {
        for (byte[] word : WORDS) {
            if (Arrays.equals(bytes, at, Math.min(end, at + word.length), word, 0, word.length)) {
                return copy(at + word.length);
            }
        }
        return false;
    }

    /** One that the host writes just so: not minus zero, nor with leading zeros, nor very small. */
    private boolean number() {
        int first = at < end && bytes[at] == '-' ? at + 1 : at;
        int point = afterDigits(first);
        int last = point < end && bytes[point] == '.' ? afterDigits(point + 1) : point;
        if (point == first || last == point + 1) {
            return false;
        }
        int significant = point + 1;
        while (significant < last && bytes[significant] == '0') {
            significant++;
        }
        boolean isZero = significant >= last;
        boolean plain =
                bytes[first] != '0' || (point == first + 1 && significant - point <= 6 && !(isZero && first > at));
        return plain && copy(last);
    }

    private int afterDigits(int from) {
        int position = from;
        while (position < end && Digits.isDigit(bytes[position])) {
            position++;
        }
        return position;
    }
}
