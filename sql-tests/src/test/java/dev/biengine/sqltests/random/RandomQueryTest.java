package dev.biengine.sqltests.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Coverage;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares random queries on random data with plain H2. docs/testing.md describes the system properties. */
class RandomQueryTest {
    private static final int QUERIES = Integer.getInteger("random.queries", 1500);
    private static final long FIRST_SEED = Long.getLong("random.seed", 1);
    private static final int MOST_DIFFERENCES = Integer.getInteger("random.differences", 5);
    private static final double LEAST_FULL_SHARE = 0.9;
    private static final int ROUNDS_PER_REPORT = 100;

    @Test
    void answersMatchPlainH2() throws SQLException {
        Set<Feature> features = features(System.getProperty("random.features", "ALL"));
        features.removeAll(features(System.getProperty("random.without", "")));
        Coverage coverage = new Coverage();
        int differences = 0;
        for (int round = 0; coverage.queries() < QUERIES && differences < MOST_DIFFERENCES; round++) {
            Optional<String> reproduction = new Round(FIRST_SEED + round, features).run(coverage);
            if (round % ROUNDS_PER_REPORT == ROUNDS_PER_REPORT - 1) {
                System.out.println(coverage.queries() + " queries up to seed " + (FIRST_SEED + round));
            }
            if (reproduction.isPresent()) {
                differences++;
                System.out.println(reproduction.get());
            }
        }
        System.out.println("Of the random queries that plain H2 answered, " + coverage);

        assertThat(differences).as("differences, each printed above").isZero();
        assertThat(coverage.fullShare()).as("the share that was FULL").isGreaterThanOrEqualTo(LEAST_FULL_SHARE);
    }

    private static Set<Feature> features(String names) {
        if (names.equals("ALL")) {
            return EnumSet.allOf(Feature.class);
        }
        return Stream.of(names.split(","))
                .filter(name -> !name.isEmpty())
                .map(name -> Feature.valueOf(name.toUpperCase(Locale.ROOT)))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
