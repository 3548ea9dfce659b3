package dev.biengine.sqltests.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReducerTest {
    private static final Set<Feature> FEATURES = EnumSet.allOf(Feature.class);

    @Test
    void keepsOnlyTheStatementsThatMatter() throws SQLException {
        List<String> statements =
                IntStream.range(0, 300).mapToObj(Integer::toString).toList();

        assertThat(Reducer.shorten(statements, candidate -> candidate.containsAll(List.of("17", "230"))))
                .containsExactly("17", "230");
    }

    @Test
    void keepsOnlyThePartOfAQueryThatMatters() throws SQLException {
        List<RandomTable> tables = List.of(new RandomTable("t", new Choices(1, FEATURES, Set.of())));
        long seed = LongStream.range(0, 1000)
                .filter(candidate -> {
                    String sql = Queries.generate(new Choices(candidate, FEATURES, Set.of()), tables)
                            .sql();
                    return sql.length() > 600 && sql.contains("LEFT JOIN");
                })
                .findFirst()
                .orElseThrow();

        assertThat(Reducer.simplify(seed, FEATURES, tables, query -> query.sql().contains("LEFT JOIN"))
                        .sql())
                .contains("LEFT JOIN")
                .hasSizeLessThan(200);
    }
}
