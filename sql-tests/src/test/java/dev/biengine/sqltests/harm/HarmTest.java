package dev.biengine.sqltests.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.harm.Outcome.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Wherever a generated application finishes on stock H2, it finishes with the plugin, with the same answers.
 * {@code -Dharm.seed} and {@code -Dharm.count} give longer and other runs, and {@code -Dharm.seeds} a list.
 */
class HarmTest {
    private static final String SHORT_RUN = "4,5,6,7,10";
    /** What the plugin's classes and their constants take of any heap, as its documentation says. */
    private static final int FIXED_MB = 8;

    @Test
    void whatFinishesOnStockH2FinishesWithThePlugin() throws Exception {
        List<Long> seeds = seeds();
        List<String> failures = new ArrayList<>();
        int finished = 0;
        int accelerated = 0;
        int tooFull = 0;
        int reports = 0;
        int acceleratedReports = 0;
        for (long seed : seeds) {
            Configuration configuration = Configuration.of(seed);
            System.out.println("Seed " + seed + ": " + configuration);
            Outcome stock = Comparison.onStockH2("seed-" + seed, configuration);
            if (!stock.finished()) {
                System.out.println("  stock H2 did not finish: " + stock.all(Fact.FAILURE));
                continue;
            }
            finished++;
            Comparison comparison = Comparison.with(stock, configuration);
            if (comparison.harm().isEmpty()) {
                int asked = configuration.application().reportCount();
                System.out.println("  " + comparison.acceleratedReports() + " of " + asked + " reports accelerated");
                accelerated += comparison.acceleratedReports() > 0 ? 1 : 0;
                reports += asked;
                acceleratedReports += comparison.acceleratedReports();
            } else if (comparison.ranOutOfHeap() && !hasRoomForThePlugin(seed, configuration)) {
                System.out.println("  out of heap, as stock H2 is with " + FIXED_MB + " MB less");
                tooFull++;
            } else {
                System.out.println("  HARM: " + comparison.harm() + "\n" + comparison.plugin());
                failures.add("Seed " + seed + ": " + comparison.harm().get(0) + " in " + configuration);
            }
        }
        System.out.printf(
                "Harm test, %d configurations: stock H2 finished %d, of which %d left no room for the plugin's"
                        + " classes, %d were harmed and %d accelerated (%d of %d reports)%n",
                seeds.size(), finished, tooFull, failures.size(), accelerated, acceleratedReports, reports);
        failures.forEach(System.out::println);

        assertThat(failures).isEmpty();
        assertThat(2 * accelerated).as("twice the accelerated configurations").isGreaterThanOrEqualTo(seeds.size());
    }

    private static boolean hasRoomForThePlugin(long seed, Configuration configuration) throws Exception {
        Configuration fuller = new Configuration(
                configuration.jvm(), configuration.application().holdingMore(FIXED_MB));
        return Comparison.onStockH2("seed-" + seed, fuller).finished();
    }

    private static List<Long> seeds() {
        if (System.getProperty("harm.seed") == null && System.getProperty("harm.count") == null) {
            return Stream.of(System.getProperty("harm.seeds", SHORT_RUN).split(","))
                    .map(Long::valueOf)
                    .toList();
        }
        long first = Long.getLong("harm.seed", 1);
        return LongStream.range(first, first + Long.getLong("harm.count", 1))
                .boxed()
                .toList();
    }
}
