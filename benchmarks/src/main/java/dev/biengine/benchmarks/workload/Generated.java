package dev.biengine.benchmarks.workload;

import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the tables of the workloads that bring their own data. */
final class Generated {
    /** In microseconds. */
    static final long HOUR = 3_600_000_000L;

    private static final long YEAR = 365 * 24 * HOUR;
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    private static final String[] SYLLABLES =
            "ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu lan mer ston tri".split(" ", -1);

    /** Makes the row with a number, counted from zero. Rows are asked for in order. */
    @FunctionalInterface
    interface RowMaker {
        @Nullable
        Object[] row(int number, SplittableRandom random);
    }

    private Generated() {}

    /** {@code columns} are definitions between semicolons. The first is the primary key, and some others are indexed. */
    static Table table(String name, String columns, List<String> indexed, int rowCount, RowMaker maker) {
        List<Column> parsed = Arrays.stream(columns.split(";", -1))
                .map(String::strip)
                .map(Column::of)
                .toList();
        return new Table(
                name,
                parsed,
                List.of(parsed.get(0).name()),
                indexed.stream().map(List::of).toList(),
                () -> {
                    SplittableRandom random = new SplittableRandom(name.hashCode());
                    return IntStream.range(0, rowCount)
                            .mapToObj(number -> maker.row(number, random))
                            .iterator();
                });
    }

    static List<Table> only(Predicate<String> wanted, Table... tables) {
        return Arrays.stream(tables)
                .filter(table -> wanted.test(table.name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    static int scaled(double rows, double scale) {
        return (int) Math.max(1, rows * scale);
    }

    /** A number below the bound, by Zipf's law: the chance of n is about proportional to 1 / (n + 1). */
    static int skewed(SplittableRandom random, int bound) {
        return (int) Math.pow(bound + 1.0, random.nextDouble()) - 1;
    }

    /** A long that looks random, and differs for each number. */
    static long scattered(long number) {
        return new SplittableRandom(number).nextLong();
    }

    /** A pronounceable word that differs for each number. */
    static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number + SYLLABLES.length; rest > 0; rest /= SYLLABLES.length) {
            word.append(SYLLABLES[rest % SYLLABLES.length]);
        }
        return word.toString();
    }

    static String capitalized(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    /** The earlier choices are the likelier. */
    static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(skewed(random, choices.size()));
    }

    /** A UUID of version 4 that differs for each kind of row and each number. */
    static UUID id(Enum<?> kind, int number) {
        long seed = ((long) kind.name().hashCode() << 32) + 2L * number;
        return new UUID((scattered(seed) & ~0xF000L) | 0x4000L, (scattered(seed + 1) >>> 2) | Long.MIN_VALUE);
    }

    /** Microseconds into a year, later for each row. */
    static long moment(int row, int rows, SplittableRandom random) {
        return YEAR / rows * row + random.nextLong(YEAR / rows);
    }

    /** So many microseconds into 2025. */
    static OffsetDateTime at(long micros) {
        return START.plusNanos(micros * 1000).atOffset(ZoneOffset.UTC);
    }

    /**
     * The constraints that Hibernate adds: a foreign key for each column that is named after a table, and the unique
     * column that some tables have.
     */
    static List<String> constraints(List<Table> tables, Map<String, String> uniqueColumns) {
        List<String> statements = new ArrayList<>();
        for (Table table : tables) {
            if (uniqueColumns.containsKey(table.name())) {
                statements.add(
                        "ALTER TABLE %s ADD UNIQUE (%s)".formatted(table.name(), uniqueColumns.get(table.name())));
            }
            for (Column column : table.columns()) {
                tables.stream()
                        .map(Table::name)
                        .filter(parent -> column.name().equals(parent + "_ID"))
                        .forEach(parent -> statements.add("ALTER TABLE %s ADD FOREIGN KEY (%s) REFERENCES %s NOCHECK"
                                .formatted(table.name(), column.name(), parent)));
            }
        }
        return statements;
    }
}
