package dev.biengine.benchmarks.workload;

import static dev.biengine.benchmarks.workload.Generated.capitalized;
import static dev.biengine.benchmarks.workload.Generated.word;

import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The table that functions are timed on: a column of each type, in no order, and as distinct as its type allows. */
public final class Sample {
    private static final LocalDateTime START = LocalDateTime.of(1980, 1, 1, 0, 0);
    private static final long DAY_MICROS = 86_400_000_000L;
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private record Source(String definition, Function<SplittableRandom, @Nullable Object> values) {
        String name() {
            return Column.of(definition).name().toLowerCase(Locale.ROOT);
        }
    }

    private static final List<Source> SOURCES = List.of(
            new Source("I INTEGER", Sample::integer),
            new Source("J INTEGER", Sample::integer),
            new Source("MAYBE INTEGER", random -> random.nextInt(5) == 0 ? null : integer(random)),
            // A count, a position or a divisor.
            new Source("N INTEGER", random -> random.nextInt(1, 13)),
            new Source("L BIGINT", random -> random.nextLong(1L << 48)),
            new Source("FLAG BOOLEAN", SplittableRandom::nextBoolean),
            new Source("PRICE NUMERIC(12, 2)", Sample::price),
            new Source("RATE NUMERIC(9, 4)", random -> BigDecimal.valueOf(random.nextInt(10_000, 100_000_000), 4)),
            new Source(
                    "WIDE NUMERIC(30, 10)",
                    random -> BigDecimal.valueOf(random.nextLong(1L << 48))
                            .add(BigDecimal.valueOf(random.nextLong(1L << 33), 10))),
            new Source("X DOUBLE", random -> random.nextDouble(-1, 1)),
            new Source("Y DOUBLE", random -> random.nextDouble(1, 1e6)),
            new Source("DUE DATE", random -> moment(random).toLocalDate()),
            new Source("CLOCK TIME(6)", random -> moment(random).toLocalTime()),
            new Source("TS TIMESTAMP", Sample::moment),
            new Source("TS2 TIMESTAMP", Sample::moment),
            new Source(
                    "TZ TIMESTAMP(6) WITH TIME ZONE", random -> moment(random).atOffset(ZoneOffset.UTC)),
            new Source(
                    "TZ2 TIMESTAMP(6) WITH TIME ZONE", random -> moment(random).atOffset(offset(random))),
            new Source(
                    "SPAN INTERVAL DAY TO SECOND",
                    random -> Duration.of(random.nextLong(90 * DAY_MICROS), ChronoUnit.MICROS)),
            new Source("S VARCHAR", Sample::phrase),
            new Source(
                    "T VARCHAR",
                    random -> " ".repeat(random.nextInt(2))
                            + capitalized(word(random.nextInt(1 << 24)))
                            + " ".repeat(random.nextInt(3))),
            new Source("UID UUID", Sample::uuid),
            new Source("BYTES VARBINARY", random -> phrase(random).getBytes(StandardCharsets.UTF_8)),
            new Source("DOC JSON", random -> json(random).getBytes(StandardCharsets.UTF_8)),
            new Source(
                    "LIST INTEGER ARRAY",
                    random -> random.ints(random.nextInt(3, 6), 0, 1000).boxed().toArray()),
            new Source("INTEGER_TEXT VARCHAR", random -> Integer.toString(integer(random))),
            new Source("DECIMAL_TEXT VARCHAR", random -> price(random).toPlainString()),
            new Source(
                    "DATE_TEXT VARCHAR", random -> moment(random).toLocalDate().toString()),
            new Source("TIMESTAMP_TEXT VARCHAR", random -> SECONDS.format(moment(random))),
            new Source("ZONED_TEXT VARCHAR", random -> SECONDS.format(moment(random)) + offset(random)),
            new Source(
                    "INTERVAL_TEXT VARCHAR",
                    random ->
                            random.nextInt(90) + SECONDS.format(moment(random)).substring(10)),
            new Source("UUID_TEXT VARCHAR", random -> uuid(random).toString()),
            new Source("JSON_TEXT VARCHAR", Sample::json));

    private Sample() {}

    /** SAMPLE, with an ID that counts from zero and the columns whose names pass the test. */
    public static Table table(double scale, Predicate<String> wanted) {
        List<Source> sources =
                SOURCES.stream().filter(source -> wanted.test(source.name())).toList();
        long[] seeds = sources.stream()
                .mapToLong(source -> (long) source.name().hashCode() << 32)
                .toArray();
        String columns = sources.stream().map(Source::definition).collect(Collectors.joining(";", "ID INTEGER;", ""));
        return Generated.table("SAMPLE", columns, List.of(), Generated.scaled(2e6, scale), (number, unused) -> {
            @Nullable Object[] row = new Object[1 + seeds.length];
            row[0] = number;
            for (int i = 0; i < seeds.length; i++) {
                // A value does not depend on which other columns are wanted.
                row[1 + i] = sources.get(i).values().apply(new SplittableRandom(seeds[i] + number));
            }
            return row;
        });
    }

    private static int integer(SplittableRandom random) {
        return random.nextInt(-1_000_000_000, 1_000_000_000);
    }

    private static BigDecimal price(SplittableRandom random) {
        return BigDecimal.valueOf(random.nextInt(-10_000_000, 100_000_000), 2);
    }

    private static LocalDateTime moment(SplittableRandom random) {
        return START.plus(random.nextLong(50 * 365 * DAY_MICROS), ChronoUnit.MICROS);
    }

    private static ZoneOffset offset(SplittableRandom random) {
        return ZoneOffset.ofHours(random.nextInt(-8, 10));
    }

    private static UUID uuid(SplittableRandom random) {
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** One in twenty is not ASCII. */
    private static String phrase(SplittableRandom random) {
        return capitalized(word(random.nextInt(50_000))) + (random.nextInt(20) == 0 ? " é " : " ")
                + word(random.nextInt(5_000)) + " " + random.nextInt(10_000);
    }

    private static String json(SplittableRandom random) {
        return "{\"name\":\"" + word(random.nextInt(1 << 24)) + "\",\"size\":" + integer(random) + ",\"tags\":[\""
                + word(random.nextInt(100)) + "\",\"" + word(random.nextInt(1 << 24)) + "\"]}";
    }
}
