package dev.biengine.accelerator.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** Encoded text against Java's strings. */
class Cesu8Test {
    private static final String CHARACTERS = "aaaab?\0\u007F\u0080é\u07FF\u0800\uD7FF\uD83D\uDE00\uE000\uFFFD\uFFFF";

    private final Random random = new Random(1);
    private final Arena arena = new Arena(bytes -> {});

    @Test
    void textsSurviveAndKeepTheirOrder() {
        for (int round = 0; round < 5000; round++) {
            String common = text();
            String left = common + text();
            String right = common + text();
            long leftSpan = arena.add(Cesu8.encode(left));
            long rightSpan = arena.add(Cesu8.encode(right));
            assertThat(Cesu8.decode(arena, leftSpan)).isEqualTo(left);
            assertThat(Integer.signum(arena.compare(leftSpan, rightSpan)))
                    .isEqualTo(Integer.signum(left.compareTo(right)));
            assertThat(arena.isAlsoUtf8(leftSpan))
                    .isEqualTo(left.chars().noneMatch(unit -> Character.isSurrogate((char) unit)));
        }
    }

    @Test
    void piecesAreThoseOfStrings() {
        for (int round = 0; round < 5000; round++) {
            if (random.nextInt(4) == 0) {
                arena.clear();
            }
            String text = text();
            long span = arena.add(Cesu8.encode(text));
            arena.add(Cesu8.encode(text()));
            int from = Arena.start(span);
            int to = Arena.end(span);
            int count = random.nextInt(25);
            int kept = Math.min(count, text.length());
            assertThat(arena.characters(from, to)).isEqualTo(text.length());
            assertThat(Cesu8.decode(arena.array(), from, arena.skip(from, to, count)))
                    .isEqualTo(text.substring(0, kept));
            assertThat(Cesu8.decode(arena.array(), arena.skipBack(from, to, count), to))
                    .isEqualTo(text.substring(text.length() - kept));
        }
    }

    private String text() {
        int choices = random.nextBoolean() ? CHARACTERS.indexOf('\u0080') : CHARACTERS.length();
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(20), 0, choices).forEach(index -> text.append(CHARACTERS.charAt(index)));
        return text.toString();
    }
}
