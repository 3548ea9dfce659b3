package dev.biengine.sqltests.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Client;
import dev.biengine.sqltests.Outcome;
import dev.biengine.sqltests.Sizes;
import dev.biengine.sqltests.TwinDatabases;
import dev.biengine.sqltests.TwinDatabases.Login;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading a statement as GoogleSQL changes nothing but its GoogleSQL forms. H2's compiled text is the witness. */
class DialectRuleTest {
    private static final int QUERIES = 150;
    private static final Set<Feature> FEATURES =
            EnumSet.complementOf(EnumSet.of(Feature.PARAMETERS, Feature.COLLATIONS));
    /** Valid in H2's dialect, and made to look like GoogleSQL. */
    private static final List<String> DECOYS = List.of(
            "'`p.d.t` COUNTIF(x) [1] # \\' a",
            "$$ BEGIN DECLARE s STRING; 'END $$ a",
            "1 \"region-us.INFORMATION_SCHEMA.JOBS\"",
            "1 AS `p.d.t`",
            "1 /* `d.events_*` CLUSTER BY /* POW(1, 2) */ ? */ string",
            "1 -- IN UNNEST([1]); it's\n int64",
            "ARRAY[ARRAY[1]][1][1] format",
            "CAST(1 AS BOOL) options",
            "DATE_TRUNC(MONTH, DATE '2025-01-02') cluster",
            "(SELECT STRING_AGG('a', ';') FROM UNNEST(ARRAY[1]) u(n)) countif");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void validStatementsKeepTheirMeaning(long seed) throws SQLException {
        Choices choices = new Choices(seed, FEATURES, Set.of());
        List<RandomTable> tables = IntStream.range(0, 4)
                .mapToObj(i -> new RandomTable("t" + i, choices))
                .toList();
        int valid = 0;
        try (TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT)) {
            Client plain = databases.plain(Login.MAIN);
            Client plugin = databases.accelerated(Login.MAIN);
            for (RandomTable table : tables) {
                assertThat(plugin.run(table.create())).isEqualTo(plain.run(table.create()));
            }
            for (int number = 0; number < QUERIES; number++) {
                String query = Queries.generate(new Choices(seed * QUERIES + number, FEATURES, Set.of()), tables)
                        .sql();
                String view =
                        "CREATE OR REPLACE VIEW v AS SELECT %s(2, 2) p, " + choices.of(DECOYS) + " WHERE EXISTS (";
                String expected = definition(plain, view.formatted("POWER") + query + ")");
                // H2 accepts the first, which is then searched for the three exceptions, and refuses the second.
                for (String function : List.of("POWER", "POW")) {
                    String sql = view.formatted(function) + query + ")";
                    assertThat(definition(plugin, sql)).as(sql).isEqualTo(expected);
                }
                valid += expected.startsWith("error") ? 0 : 1;
            }
        }
        assertThat(valid).isGreaterThan(QUERIES * 8 / 10);
    }

    /** Without the numbers that H2 gives to unnamed tables. */
    private static String definition(Client client, String createView) {
        if (client.run(createView) instanceof Outcome.Failed failed) {
            return "error " + failed.error().getErrorCode();
        }
        Outcome stored = client.run("SELECT view_definition FROM INFORMATION_SCHEMA.VIEWS WHERE table_name = 'V'");
        return ((Outcome.Rows) stored).answer().rows().toString().replaceAll("_[0-9]+", "_");
    }
}
