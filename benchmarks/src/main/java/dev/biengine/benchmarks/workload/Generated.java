package dev.biengine.benchmarks.workload;

import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the tables of the workloads that bring their own data. */
final class Generated {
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
}
