package dev.biengine.sqltests.random;

import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Coverage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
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

    private static final List<String> COLLATIONS =
            List.of("IGNORECASE=TRUE", "COLLATION=ENGLISH STRENGTH SECONDARY", "COLLATION=SWEDISH");
    private static final List<String> SETTINGS = List.of(
            "DEFAULT_NULL_ORDERING=HIGH",
            "DEFAULT_NULL_ORDERING=FIRST",
            "DEFAULT_NULL_ORDERING=LAST",
            "TIME ZONE=Europe/Berlin",
            "MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;DEFAULT_NULL_ORDERING=HIGH",
            "MODE=MySQL",
            "MODE=Oracle",
            "MODE=MSSQLServer",
            "MODE=DB2",
            "MODE=LEGACY");

    private final long seed;
    private final String settings;
    private final Set<Feature> features;
    private final Choices choices;
    private final Sizes sizes;
    private final List<RandomTable> tables = new ArrayList<>();
    private final List<String> history = new ArrayList<>();

    Round(long seed, Set<Feature> features) {
        this.seed = seed;
        this.features = new HashSet<>(features);
        this.choices = new Choices(seed, this.features, Set.of());
        String collation = choices.percent(15, Feature.COLLATIONS) ? choices.of(COLLATIONS) : "";
        if (collation.isEmpty()) {
            this.features.remove(Feature.COLLATIONS);
        }
        this.settings = Stream.of(collation, choices.percent(30, Feature.SETTINGS) ? choices.of(SETTINGS) : "")
                .filter(setting -> !setting.isEmpty())
                .collect(Collectors.joining(";"));
        this.sizes = choices.percent(60) ? Sizes.TINY : Sizes.DEFAULT;
        for (int i = 0; i < 4; i++) {
            RandomTable table = new RandomTable("t" + i, choices);
            tables.add(table);
            int rows = choices.of(
                    i == 0
                            ? List.of(20, 20, 20, 40, 40, 40, 40, 80, 80, 150, 150, 300, 1200)
                            : List.of(0, 1, 5, 8, 8, 12, 12, 20));
            Stream.generate(table::insert).limit(rows).forEach(history::add);
        }
    }

    /** Returns a reproduction of the first difference, if there is one. */
    Optional<String> run(Coverage coverage) throws SQLException {
        try (Trial trial = new Trial(settings, sizes)) {
            for (String sql : Stream.concat(tables.stream().map(this::create), history.stream())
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
                    Query query = Reducer.simplify(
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

    private String create(RandomTable table) {
        return settings.contains("PostgreSQL") ? table.create().replace("TINYINT", "SMALLINT") : table.create();
    }

    /** The case as the text of a golden file. */
    private String reproduction(Query query, String firstDifference) throws SQLException {
        List<RandomTable> used =
                tables.stream().filter(table -> mentions(query.sql(), table)).toList();
        List<String> creates = used.stream().map(this::create).toList();
        List<String> writes = history.stream()
                .filter(sql -> sql.equals(QUERY_RAN) || used.stream().anyMatch(table -> mentions(sql, table)))
                .toList();
        String heading = "# -Drandom.seed=" + seed + ", at " + sizes + " sizes: ";
        if (replay(creates, writes, query).isEmpty()) {
            return heading + "only after the round's earlier queries, " + firstDifference + "\n" + query.sql() + ";\n";
        }
        List<String> needed = Reducer.shorten(
                writes, candidate -> replay(creates, candidate, query).isPresent());
        String check = query.asGoldenCheck();
        return heading + replay(creates, needed, query).orElse(firstDifference).replace('\n', ' ') + "\n!database "
                + settings + "\n"
                + Stream.concat(creates.stream(), needed.stream())
                        .map(sql -> sql.equals(QUERY_RAN) ? check : sql + ";\n")
                        .collect(Collectors.joining())
                + check;
    }

    private Optional<String> replay(List<String> creates, List<String> writes, Query query) throws SQLException {
        try (Trial trial = new Trial(settings, sizes)) {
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
