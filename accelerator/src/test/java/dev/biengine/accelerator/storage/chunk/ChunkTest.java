package dev.biengine.accelerator.storage.chunk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each encoding against a plain list of the same rows. */
class ChunkTest {
    private static final long[] SPANS = {
        0, 1, 100, 254, 255, 256, 30_000, 65_534, 65_535, 65_536, (1L << 32) - 1, 1L << 32, -1
    };

    private final Reservation reservation = new Reservation(MemoryGovernor.shared(), Reclaimer.NONE);
    private final Random random = new Random(1);

    @BeforeEach
    void reserve() {
        reservation.resize(1 << 24);
    }

    @AfterEach
    void nothingIsLeft() {
        assertThat(reservation.usedBytes()).isZero();
    }

    @Test
    void kernelsAgreeWithTheModel() {
        for (int round = 0; round < 1500; round++) {
            List<Long> model = new Shape().rows(1 + random.nextInt(700));
            try (Chunk chunk = encode(model)) {
                assertHolds(chunk, model);
                for (int i = 0; i < 6; i++) {
                    checkKernels(chunk, model);
                }
            }
        }
    }

    @Test
    void sortedRowsAgreeWithTheModel() {
        for (int round = 0; round < 500; round++) {
            long first = random.nextLong() / 2;
            List<Long> model = random.longs(1 + random.nextInt(700), first, first + 1 + random.nextInt(3000))
                    .sorted()
                    .boxed()
                    .toList();
            try (Chunk chunk = encode(model)) {
                for (int i = 0; i < 10; i++) {
                    checkKernels(chunk, model);
                }
            }
        }
    }

    @Test
    void splicingKeepsRowsAndExactBounds() {
        int spliced = 0;
        for (int round = 0; round < 3000; round++) {
            Shape shape = new Shape();
            List<Long> old = shape.rows(1 + random.nextInt(500));
            List<Long> fresh = (random.nextInt(5) == 0 ? new Shape() : shape).rows(1 + random.nextInt(20));
            int from = random.nextInt(old.size() + 1);
            int to = Math.min(old.size(), from + (random.nextBoolean() ? fresh.size() : random.nextInt(300)));
            List<Span> spans = Stream.of(
                            new Span(true, 0, from), new Span(false, 0, fresh.size()), new Span(true, to, old.size()))
                    .filter(span -> span.rowCount() > 0)
                    .toList();
            List<Long> expected = new ArrayList<>(old.subList(0, from));
            expected.addAll(fresh);
            expected.addAll(old.subList(to, old.size()));
            try (Chunk chunk = encode(old);
                    Chunk result = chunk.splice(spans, longs(fresh), reservation)) {
                assertThat(chunk.isUnchangedBy(spans, longs(fresh))).isEqualTo(expected.equals(old));
                if (result != null) {
                    assertHolds(result, expected);
                    spliced++;
                }
            }
        }
        assertThat(spliced).isGreaterThan(1500);
    }

    @Test
    void runsThatCountUpwardsAgreeWithTheModel() {
        int spliced = 0;
        for (int round = 0; round < 500; round++) {
            List<Long> old = counting(1 + random.nextInt(4), 64);
            List<Long> fresh = counting(1, 1);
            int from = 1 + random.nextInt(old.size() - 2);
            int to = from + random.nextInt(Math.min(30, old.size() - from));
            List<Span> spans =
                    List.of(new Span(true, 0, from), new Span(false, 0, fresh.size()), new Span(true, to, old.size()));
            List<Long> expected = new ArrayList<>(old.subList(0, from));
            expected.addAll(fresh);
            expected.addAll(old.subList(to, old.size()));
            try (Chunk chunk = Draft.ofCodes(longs(old), 0, old.size()).build(reservation);
                    Chunk result = chunk.splice(spans, longs(fresh), reservation)) {
                assertThat(chunk).isInstanceOf(RunChunk.class);
                assertHolds(chunk, old);
                assertThat(chunk.isUnchangedBy(spans, longs(fresh))).isEqualTo(expected.equals(old));
                for (int i = 0; i < 6; i++) {
                    checkKernels(chunk, old);
                }
                if (result != null) {
                    assertHolds(result, expected);
                    checkKernels(result, expected);
                    spliced++;
                }
            }
        }
        assertThat(spliced).isGreaterThan(250);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 16", "255, 1, 4096", "256, 1, 8192", "65536, 1, 16384", "4294967296, 1, 32768", "65536, 1024, 64"
    })
    void takesTheSmallestEncoding(long span, int runLength, long bytes) {
        try (Chunk chunk = encode(LongStream.range(0, 4096)
                .map(row -> row / runLength % 2 * span - 7)
                .boxed()
                .toList())) {
            assertThat(chunk.bytes()).isBetween(bytes, bytes + Long.BYTES - 1);
        }
    }

    @Test
    void refusesToReadOutsideItsMemory() {
        Chunk chunk = encode(List.of(1L, 2L, 3L));
        Vector out = new Vector(8);
        assertThatThrownBy(() -> chunk.read(1, 3, out)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> chunk.gather(new int[] {0, 3}, 2, out)).isInstanceOf(IndexOutOfBoundsException.class);
        chunk.close();
        assertThatThrownBy(() -> chunk.read(0, 3, out)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void flagsAgreeWithTheModel() {
        for (int round = 0; round < 600; round++) {
            List<Long> model = new Shape().rows(1 + random.nextInt(700));
            try (Chunk chunk = encode(model);
                    QueryMemory memory = MemoryHost.memory()) {
                if (chunk.min() > Long.MIN_VALUE + 1 && Long.compareUnsigned(chunk.max() - chunk.min(), 100_000) < 0) {
                    Match.Members members =
                            members(chunk.min() - random.nextInt(2), chunk.max() + random.nextInt(70_000));
                    checkKernels(chunk, model, members.withFlags(memory));
                }
            }
        }
    }

    /** Runs of NULLs, or of codes that count upwards. */
    private List<Long> counting(int runs, int shortest) {
        List<Long> rows = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            boolean isNull = random.nextInt(5) == 0;
            long first = random.nextInt(1000);
            LongStream.range(first, first + shortest + random.nextInt(200))
                    .forEach(code -> rows.add(isNull ? null : code));
        }
        return rows;
    }

    private void checkKernels(Chunk chunk, List<Long> model) {
        checkKernels(chunk, model, randomMatch(model));
    }

    private void checkKernels(Chunk chunk, List<Long> model, Match match) {
        int from = random.nextInt(model.size());
        int to = from + random.nextInt(model.size() - from + 1);
        int[] listed =
                random.ints(random.nextInt(200), 0, model.size()).sorted().toArray();
        Vector out = new Vector(model.size() + listed.length);
        chunk.read(from, to - from, out);
        assertThat(rowsOf(out, to - from)).isEqualTo(model.subList(from, to));
        chunk.gather(listed, listed.length, out);
        assertThat(rowsOf(out, listed.length))
                .isEqualTo(Arrays.stream(listed).mapToObj(model::get).toList());

        IntPredicate matches = row -> matches(match, model.get(row));
        int[] rows = new int[3 + to - from];
        int end = chunk.select(match, from, to, rows, 3);
        assertThat(Arrays.copyOfRange(rows, 3, end))
                .isEqualTo(IntStream.range(from, to).filter(matches).toArray());
        int offset = Math.min(2, listed.length);
        int[] expected = Arrays.stream(listed).skip(offset).filter(matches).toArray();
        end = chunk.refine(match, listed, offset, listed.length);
        assertThat(Arrays.copyOfRange(listed, offset, end)).isEqualTo(expected);
    }

    private Match randomMatch(List<Long> model) {
        long one = near(model);
        long other = near(model);
        long low = random.nextInt(8) == 0 ? Long.MIN_VALUE : Math.min(one, other);
        long high = random.nextInt(8) == 0 ? Long.MAX_VALUE : Math.max(one, other);
        return random.nextBoolean() && Long.compareUnsigned(high - low, 100_000) < 0
                ? members(low, high)
                : new Match.Range(low, high);
    }

    private Match.Members members(long low, long high) {
        long[] bits = new long[(int) ((high - low) / Long.SIZE + 1)];
        int oneIn = random.nextBoolean() ? 2 : 200;
        for (int bit = 0; bit <= high - low; bit++) {
            bits[bit / Long.SIZE] |= random.nextInt(oneIn) == 0 ? 1L << bit : 0;
        }
        return new Match.Members(low, high, bits);
    }

    private long near(List<Long> model) {
        return Objects.requireNonNullElse(model.get(random.nextInt(model.size())), 0L) + random.nextInt(3) - 1;
    }

    private static boolean matches(Match match, Long value) {
        return value != null
                && value >= match.low()
                && value <= match.high()
                && (!(match instanceof Match.Members members)
                        || (members.bits()[(int) ((value - match.low()) / 64)] & 1L << (value - match.low()) % 64)
                                != 0);
    }

    private static void assertHolds(Chunk chunk, List<Long> model) {
        Vector out = new Vector(model.size());
        chunk.read(0, model.size(), out);
        assertThat(rowsOf(out, chunk.rowCount())).isEqualTo(model);
        LongSummaryStatistics values = model.stream()
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .summaryStatistics();
        assertThat(chunk.statistics())
                .isEqualTo(new Statistics(values.getMin(), values.getMax(), model.size() - (int) values.getCount()));
    }

    private static List<Long> rowsOf(Vector vector, int count) {
        return IntStream.range(0, count)
                .mapToObj(row -> vector.isNull(row) ? null : (Long) vector.values()[row])
                .toList();
    }

    private Chunk encode(List<Long> model) {
        return Chunk.encode(longs(model), 0, model.size(), reservation);
    }

    private Longs longs(List<Long> model) {
        Longs rows = new Longs();
        for (Long value : model) {
            int row = rows.extend(1);
            rows.nulls()[row] = value == null;
            rows.values()[row] = value == null ? random.nextLong() : value;
        }
        return rows;
    }

    /** A kind of column, with values at both ends of a span that is at the edge of some width. */
    private final class Shape {
        private final long span = SPANS[random.nextInt(SPANS.length)];
        private final long base = span == -1 || random.nextInt(9) == 0 ? Long.MIN_VALUE : random.nextLong() >> 2;
        private final int nullPercent = new int[] {0, 0, 0, 10, 60, 100}[random.nextInt(6)];
        private final int runLength = random.nextInt(4) == 0 ? 150 : 1;

        List<Long> rows(int count) {
            List<Long> rows = new ArrayList<>();
            while (rows.size() < count) {
                Long value = random.nextInt(100) < nullPercent ? null : (Long) (base + distance());
                rows.addAll(Collections.nCopies(Math.min(runLength, count - rows.size()), value));
            }
            return rows;
        }

        private long distance() {
            return switch (random.nextInt(20)) {
                case 0 -> 0;
                case 1 -> span;
                default -> span == -1 ? random.nextLong() : random.nextLong(span + 1);
            };
        }
    }
}
