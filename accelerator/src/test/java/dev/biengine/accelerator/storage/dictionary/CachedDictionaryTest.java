package dev.biengine.accelerator.storage.dictionary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Cesu8;
import dev.biengine.accelerator.key.Ranking;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.PlainType;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CachedDictionaryTest {
    private static final Cancellation CANCELLED = () -> {
        throw new CancellationException();
    };
    private static final String ALPHABET = "aAbB ?\0\u00e9\u00ff\u0100\u20ac\ud83d\ude00\uff5e";

    private final Reservation reservation = new Reservation(MemoryGovernor.shared(), Reclaimer.NONE);

    @BeforeEach
    void reserve() {
        reservation.resize(1 << 26);
    }

    @AfterEach
    void nothingIsLeft() {
        assertThat(reservation.usedBytes()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"TEXT, false", "TEXT, true", "OTHER, true"})
    void keepsFindsAndRanksEntriesAsItGrows(Kind kind, boolean ignoresCase) {
        ValueType type = new PlainType(kind, ignoresCase);
        Random random = new Random(1);
        Set<String> model = new HashSet<>();
        try (CachedDictionary dictionary = create(type)) {
            for (int count : new int[] {0, 1, 5, 100, 3000, 1, 40, 9000}) {
                model.addAll(add(dictionary, random, count));
                assertThat(dictionary.size()).isEqualTo(model.size());
                assertThat(ranks(dictionary, Cancellation.NEVER)).isEqualTo(modelRanks(dictionary));
            }
            assertThat(dictionary.find("absent")).isEqualTo(Dictionary.ABSENT);
            assertThat(dictionary.bytes()).isEqualTo(reservation.usedBytes());
            long[] codes = LongStream.concat(
                            LongStream.range(0, dictionary.size()), random.longs(100, 0, dictionary.size()))
                    .toArray();
            long[] spans = new long[codes.length];
            Arena arena = new Arena(bytes -> {});
            dictionary.read(codes, null, codes.length, arena, spans);
            assertThat(IntStream.range(0, codes.length))
                    .allMatch(i -> Cesu8.decode(arena, spans[i]).equals(dictionary.value((int) codes[i])));
        }
    }

    @Test
    void threadsAgreeOnCodes() {
        try (CachedDictionary dictionary = create(new PlainType(Kind.TEXT, false))) {
            long distinct = IntStream.range(0, 400)
                    .parallel()
                    .mapToObj(task -> add(dictionary, new Random(task / 2), 100))
                    .flatMap(List::stream)
                    .distinct()
                    .count();
            assertThat(dictionary.size()).isEqualTo(distinct);
        }
    }

    @Test
    void uniqueTextsRestWithoutAnIndexUntilItIsInUse() {
        try (CachedDictionary dictionary = create(new PlainType(Kind.TEXT, false))) {
            Object[] texts = IntStream.range(100_000, 200_000)
                    .mapToObj(i -> "e".repeat(34) + i)
                    .toArray();
            dictionary.encode(texts, texts.length, new long[texts.length], 0);
            dictionary.rest();
            assertThat(dictionary.bytes()).isLessThan(texts.length * (40 + 6L));

            for (int use = 0; use < 3; use++) {
                assertThat(dictionary.find(texts[use])).isEqualTo(use);
                dictionary.rest();
            }
            assertThat(dictionary.bytes()).isGreaterThan(texts.length * (40 + 8L));
        }
    }

    @Test
    void staysWholeWhenTheReservationIsFull() {
        reservation.resize(20_000);
        try (CachedDictionary dictionary = create(new PlainType(Kind.TEXT, false))) {
            assertThatThrownBy(() -> add(dictionary, new Random(1), 5000)).isInstanceOf(ReservationFullException.class);
            reservation.resize(reservation.usedBytes());
            assertThat(ranks(dictionary, Cancellation.NEVER)).hasSize(dictionary.size());
            assertThat(reservation.usedBytes()).isEqualTo(reservation.limit());
            reservation.resize(1 << 26);
            assertThat(Set.copyOf(add(dictionary, new Random(1), 5000))).hasSize(dictionary.size());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rankingCanBeCancelled(boolean ignoresCase) {
        ValueType type = new PlainType(Kind.TEXT, ignoresCase);
        try (CachedDictionary dictionary = create(type)) {
            add(dictionary, new Random(1), 9000);

            assertThatThrownBy(() -> ranks(dictionary, CANCELLED)).isInstanceOf(CancellationException.class);
            assertThat(ranks(dictionary, Cancellation.NEVER)).isEqualTo(modelRanks(dictionary));
        }
    }

    @Test
    void textsWithACommonStartAreRanked() {
        Object[] texts = {
            "id-b", "id-", "id-\u0100a", "id-\u00ffz", "id-\u0101", "id-a\0", "id-a", "id-123456789", "id-12345678"
        };
        try (CachedDictionary dictionary = create(new PlainType(Kind.TEXT, false))) {
            dictionary.encode(texts, texts.length, new long[texts.length], 0);

            assertThat(ranks(dictionary, Cancellation.NEVER)).containsExactly(5, 0, 7, 6, 8, 4, 3, 2, 1);
        }
    }

    @Test
    void itGrowsWhileOthersAddAndAfterGrowingWasCancelled() {
        int batches = 2000;
        int batchSize = 100;
        AtomicInteger cancelled = new AtomicInteger();
        try (CachedDictionary dictionary = create(new PlainType(Kind.TEXT, false))) {
            IntStream.range(0, 2 * batches).parallel().forEach(turn -> {
                int first = turn % batches * batchSize;
                Object[] texts = IntStream.range(first, first + batchSize)
                        .mapToObj(Integer::toString)
                        .toArray();
                dictionary.encode(texts, batchSize, new long[batchSize], 0);
                try {
                    dictionary.growAhead(turn % 8 == 0 ? Cancellation.NEVER : CANCELLED);
                } catch (CancellationException e) {
                    cancelled.incrementAndGet();
                }
            });

            assertThat(cancelled).hasPositiveValue();
            assertThat(dictionary.size()).isEqualTo(batches * batchSize);
            assertThat(IntStream.range(0, dictionary.size()))
                    .allMatch(code -> dictionary.find(dictionary.value(code)) == code);
        }
    }

    private CachedDictionary create(ValueType type) {
        return new CachedDictionary(type, type.layout(), reservation);
    }

    private static int[] ranks(Dictionary dictionary, Cancellation cancellation) {
        StatementContext statement = MemoryHost.statement(cancellation);
        try (QueryMemory memory = statement.newStage()) {
            return CodeTable.toArray(
                    Ranking.of(dictionary, new Resources(statement, memory, false, false)), dictionary.size());
        }
    }

    private static int[] modelRanks(Dictionary dictionary) {
        TreeMap<Object, Integer> places = new TreeMap<>(dictionary.type()::compare);
        IntStream.range(0, dictionary.size()).forEach(code -> places.put(dictionary.value(code), 0));
        AtomicInteger next = new AtomicInteger();
        places.replaceAll((value, place) -> next.getAndIncrement());
        return IntStream.range(0, dictionary.size())
                .map(code -> places.get(dictionary.value(code)))
                .toArray();
    }

    private static List<String> add(CachedDictionary dictionary, Random random, int count) {
        List<String> texts =
                Stream.generate(() -> randomText(random)).limit(count).toList();
        long[] codes = new long[count + 1];
        dictionary.encode(texts.toArray(), count, codes, 1);
        for (int i = 0; i < count; i++) {
            assertThat(dictionary.value((int) codes[i + 1])).isEqualTo(texts.get(i));
            assertThat(dictionary.find(texts.get(i))).isEqualTo(codes[i + 1]);
        }
        return texts;
    }

    private static String randomText(Random random) {
        int letters = 2 + random.nextInt(ALPHABET.length() - 1);
        StringBuilder text = new StringBuilder("x".repeat(random.nextInt(500) == 0 ? 900 : random.nextInt(3) * 7));
        random.ints(random.nextInt(7), 0, letters).forEach(letter -> text.append(ALPHABET.charAt(letter)));
        return text.toString();
    }
}
