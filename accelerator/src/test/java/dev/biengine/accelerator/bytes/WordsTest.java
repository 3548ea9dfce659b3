package dev.biengine.accelerator.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Work on words, and searches that run on through an arena, against strings with a character for each byte. */
class WordsTest {
    private static final String BYTES = "\0\1a\u0080\u00FF";

    private final Random random = new Random(1);
    private final Arena arena = new Arena(bytes -> {});

    @Test
    void rangesIgnoreTheirNeighbours() {
        for (int round = 0; round < 10_000; round++) {
            String text = text(30);
            String other = text.substring(0, random.nextInt(text.length() + 1)) + text(3);
            String sought = text(4);
            long span = add(text);
            long otherSpan = add(other);
            long copy = add(text);
            byte[] bytes = arena.array();
            int from = Arena.start(span);
            int to = Arena.end(span);
            assertThat(Integer.signum(arena.compare(span, otherSpan))).isEqualTo(Integer.signum(text.compareTo(other)));
            assertThat(Words.isAscii(bytes, from, to)).isEqualTo(text.chars().allMatch(unit -> unit < 0x80));
            assertThat(Words.hash(bytes, from, to)).isEqualTo(Words.hash(bytes, Arena.start(copy), Arena.end(copy)));
            assertThat(Words.indexOf(bytes, from, to, padded(sought), 0, sought.length()))
                    .isEqualTo(place(text, sought, 0, span));
        }
    }

    @Test
    void aSearchIsRightInAnyOrderAndWhileTheArenaGrows() {
        for (int round = 0; round < 500; round++) {
            String sought = text(5);
            Search search = new Search(padded(sought), sought.length());
            for (int batch = 0; batch < 3; batch++) {
                arena.clear();
                search.reset();
                List<String> texts = new ArrayList<>();
                List<Long> spans = new ArrayList<>();
                for (int step = 0, next = 0; step < 40; step++) {
                    while (next >= texts.size() || random.nextInt(3) == 0) {
                        texts.add(text(12));
                        spans.add(add(texts.get(texts.size() - 1)));
                    }
                    int row = random.nextInt(5) == 0 ? random.nextInt(texts.size()) : next++;
                    long span = spans.get(row);
                    int skipped = random.nextInt(Arena.length(span) + 1) / 2;
                    assertThat(search.indexIn(arena, Arena.start(span) + skipped, Arena.end(span)))
                            .isEqualTo(place(texts.get(row), sought, skipped, span));
                }
            }
        }
    }

    private static int place(String text, String sought, int skipped, long span) {
        int index = text.indexOf(sought, skipped);
        return index < 0 ? Words.NOT_FOUND : Arena.start(span) + index;
    }

    private static byte[] padded(String text) {
        return Words.padded(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    private long add(String text) {
        return arena.add(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    private String text(int bound) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(bound), 0, 1 + random.nextInt(BYTES.length()))
                .forEach(index -> text.append(BYTES.charAt(index)));
        return text.toString();
    }
}
