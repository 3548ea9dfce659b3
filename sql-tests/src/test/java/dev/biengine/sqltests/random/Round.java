package dev.biengine.sqltests.random;

import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Coverage;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One random database and a series of queries on it, all decided by one seed. */
final class Round {
    static final int QUERIES = 100;

    /** Stands among the writes where a query ran, since a stale answer needs something cached before a write. */
    private static final String QUERY_RAN = "";

    private final long seed;
    private final Set<Feature> features;
    private final Choices choices;
    private final Sizes sizes;
    private final List<RandomTable> tables = new ArrayList<>();
    private final List<String> history = new ArrayList<>();

    Round(long seed, Set<Feature> features) {
        this.seed = seed;
        this.features = features;
        this.choices = new Choices(seed, features, Set.of());
        this.sizes = choices.percent(60) ? Sizes.TINY : Sizes.DEFAULT;
        for (int i = 0; i < 4; i++) {
            RandomTable table = new RandomTable("t" + i, choices);
            tables.add(table);
            int rows =
                    choices.of(i == 0 ? List.of(20, 40, 40, 150, 150, 300, 1200) : List.of(0, 1, 5, 8, 8, 12, 12, 20));
            Stream.generate(table::insert).limit(rows).forEach(history::add);
        }
    }

    /** Returns a reproduction of the first difference, if there is one. */
    Optional<String> run(Coverage coverage) throws SQLException {
        try (Trial trial = new Trial(sizes)) {
            for (String sql : Stream.concat(tables.stream().map(RandomTable::create), history.stream())
                    .toList()) {
                trial.write(sql);
            }
            for (int number = 0; number < QUERIES; number++) {
                if (choices.percent(10, Feature.WRITES)) {
                    String write = choices.of(tables).write();
                    trial.write(write);
                    history.addAll(List.of(QUERY_RAN, write));
                }
                long querySeed = ~(seed * QUERIES + number);
                Trial.Verdict verdict =
                        trial.judge(Queries.generate(new Choices(querySeed, features, Set.of()), tables));
                verdict.acceleration().ifPresent(acceleration -> coverage.add("seed " + seed, acceleration));
                if (verdict.difference().isPresent()) {
                    Queries.Query query = Reducer.simplify(
                            querySeed,
                            features,
                            tables,
                            candidate -> trial.judge(candidate).difference().isPresent());
                    return Optional.of(reproduction(query, verdict.difference().get()));
                }
            }
            return Optional.empty();
        }
    }

    /** The case as the text of a golden file. */
    private String reproduction(Queries.Query query, String firstDifference) throws SQLException {
        List<RandomTable> used =
                tables.stream().filter(table -> mentions(query.sql(), table)).toList();
        List<String> creates = used.stream().map(RandomTable::create).toList();
        List<String> writes = history.stream()
                .filter(sql -> sql.equals(QUERY_RAN) || used.stream().anyMatch(table -> mentions(sql, table)))
                .toList();
        String heading = "# -Drandom.seed=" + seed + ", at " + sizes + " sizes: ";
        if (replay(creates, writes, query).isEmpty()) {
            return heading + "only after the round's earlier queries, " + firstDifference + "\n" + query.sql() + ";\n";
        }
        List<String> needed = Reducer.shorten(
                writes, candidate -> replay(creates, candidate, query).isPresent());
        String check = query.sql() + ";\n!check" + (query.sql().contains("ORDER BY") ? "" : " unordered")
                + (query.tolerance() == Tolerance.EXACT ? "" : " approximate") + "\n";
        return heading + replay(creates, needed, query).orElse(firstDifference).replace('\n', ' ') + "\n"
                + Stream.concat(creates.stream(), needed.stream())
                        .map(sql -> sql.equals(QUERY_RAN) ? check : sql + ";\n")
                        .collect(Collectors.joining())
                + check;
    }

    private Optional<String> replay(List<String> creates, List<String> writes, Queries.Query query)
            throws SQLException {
        try (Trial trial = new Trial(sizes)) {
            for (String sql : Stream.concat(creates.stream(), writes.stream()).toList()) {
                if (sql.equals(QUERY_RAN)) {
                    trial.judge(query);
                } else {
                    trial.write(sql);
                }
            }
            return trial.judge(query).difference();
        }
    }

    private static boolean mentions(String sql, RandomTable table) {
        return sql.contains(" " + table.name() + " ");
    }
}
