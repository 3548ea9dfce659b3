package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.bytes.Search;
import dev.biengine.accelerator.bytes.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A pattern of LIKE for one thread, as the pieces between its percent signs. Each is matched at the first place where it can be. */
final class LikePattern {
    /** In a piece, any one character. No text has this byte. */
    private static final byte ANY_ONE = (byte) 0xFF;

    private static final int NO_MATCH = -1;

    /** {@code bytes} are padded for {@link Words}, and the first {@code literal} of them hold no underscore. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Piece(byte[] bytes, int length, int literal, int characters, Search search) {}

    private final Piece[] pieces;

    private LikePattern(List<Piece> pieces) {
        this.pieces = pieces.toArray(Piece[]::new);
    }

    /** Null if the pattern ends in its escape character, which is -1 if there is none. */
    static @Nullable LikePattern of(String pattern, int escape, IntUnaryOperator fold) {
        List<Piece> pieces = new ArrayList<>();
        byte[] bytes = new byte[pattern.length() * Cesu8.MAX_BYTES_PER_CHARACTER];
        int length = 0;
        int literal = -1;
        int characters = 0;
        boolean escaped = false;
        for (int i = 0; i <= pattern.length(); i++) {
            char character = i < pattern.length() ? pattern.charAt(i) : '%';
            if (i == pattern.length() && escaped) {
                return null;
            } else if (i < pattern.length() && !escaped && character == escape) {
                escaped = true;
            } else if (!escaped && character == '%') {
                byte[] padded = Words.padded(Arrays.copyOf(bytes, length));
                int plain = literal < 0 ? length : literal;
                pieces.add(new Piece(padded, length, plain, characters, new Search(padded, plain)));
                length = 0;
                literal = -1;
                characters = 0;
            } else if (!escaped && character == '_') {
                literal = literal < 0 ? length : literal;
                bytes[length++] = ANY_ONE;
                characters++;
            } else {
                length = Cesu8.put(bytes, length, (char) fold.applyAsInt(character));
                characters++;
                escaped = false;
            }
        }
        return new LikePattern(pieces);
    }

    void startBatch() {
        for (Piece piece : pieces) {
            piece.search().reset();
        }
    }

    /** {@code runsOn} says that later texts of the batch will be tested too. */
    boolean matches(Arena arena, int from, int to, boolean runsOn) {
        byte[] bytes = arena.array();
        int position = pieces[0].length() == 0 ? from : matchAt(pieces[0], bytes, from, to);
        int last = pieces.length - 1;
        if (last == 0) {
            return position == to;
        }
        for (int i = 1; i < last && position != NO_MATCH; i++) {
            position = search(pieces[i], arena, position, to, runsOn);
        }
        return position != NO_MATCH
                && (pieces[last].length() == 0
                        || matchAt(
                                        pieces[last],
                                        bytes,
                                        Cesu8.skipBack(bytes, position, to, pieces[last].characters()),
                                        to)
                                == to);
    }

    /** These give the position after the piece. */
    private static int search(Piece piece, Arena arena, int from, int to, boolean runsOn) {
        byte[] bytes = arena.array();
        for (int at = from; at <= to; at += Cesu8.width(bytes[at])) {
            at = runsOn
                    ? piece.search().indexIn(arena, at, to)
                    : Words.indexOf(bytes, at, to, piece.bytes(), 0, piece.literal());
            if (at == Words.NOT_FOUND) {
                break;
            }
            int end = piece.literal() == piece.length() ? at + piece.length() : matchAt(piece, bytes, at, to);
            if (end != NO_MATCH) {
                return end;
            }
        }
        return NO_MATCH;
    }

    private static int matchAt(Piece piece, byte[] bytes, int from, int to) {
        int literal = piece.literal();
        if (to - from < piece.length() || Words.commonPrefix(bytes, from, piece.bytes(), 0, literal) < literal) {
            return NO_MATCH;
        }
        int at = from + literal;
        for (int i = literal; i < piece.length(); i++) {
            byte wanted = piece.bytes()[i];
            if (at >= to || (wanted != ANY_ONE && wanted != bytes[at])) {
                return NO_MATCH;
            }
            at += wanted == ANY_ONE ? Cesu8.width(bytes[at]) : 1;
        }
        return at;
    }
}
