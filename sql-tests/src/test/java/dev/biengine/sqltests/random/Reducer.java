package dev.biengine.sqltests.random;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a failing case as small as it can while it still fails. */
final class Reducer {
    private static final int MOST_ATTEMPTS = 600;

    /** Whether a case still fails. */
    @FunctionalInterface
    interface Check<T> {
        boolean fails(T candidate) throws SQLException;
    }

    private Reducer() {}

    /** Forces one decision after another to its simplest outcome. */
    static Query simplify(long seed, Set<Feature> features, List<RandomTable> tables, Check<Query> check)
            throws SQLException {
        Set<Long> forced = new HashSet<>();
        Choices choices = new Choices(seed, features, Set.of());
        Query best = Queries.generate(choices, tables);
        int attempts = 0;
        for (boolean improved = true; improved && attempts < MOST_ATTEMPTS; ) {
            improved = false;
            for (long decision : choices.taken()) {
                forced.add(decision);
                Choices simpler = new Choices(seed, features, Set.copyOf(forced));
                Query candidate = Queries.generate(simpler, tables);
                if (candidate.sql().length() < best.sql().length()
                        && attempts++ < MOST_ATTEMPTS
                        && check.fails(candidate)) {
                    best = candidate;
                    choices = simpler;
                    improved = true;
                } else {
                    forced.remove(decision);
                }
            }
        }
        return best;
    }

    /** Drops ever smaller runs of the statements. */
    static List<String> shorten(List<String> statements, Check<List<String>> check) throws SQLException {
        List<String> best = statements;
        int attempts = 0;
        for (int run = Integer.highestOneBit(best.size()); run > 0; run /= 2) {
            int start = 0;
            while (start < best.size() && attempts++ < MOST_ATTEMPTS) {
                List<String> candidate = new ArrayList<>(best);
                candidate.subList(start, Math.min(start + run, best.size())).clear();
                if (check.fails(candidate)) {
                    best = candidate;
                } else {
                    start += run;
                }
            }
        }
        return best;
    }
}
