package dev.biengine.sqltests.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The harness itself notices what it is there to notice. */
class ScriptTest {
    private static final String TABLE = "CREATE TABLE t AS SELECT 1 v;\n";

    @Test
    void fillsInPlainH2sAnswer() throws SQLException {
        try (Script script = new Script(Sizes.DEFAULT, false)) {
            assertThat(script.run(TABLE + "SELECT v + ? w FROM t;\n| old |\n!check ANY_MODE bind 2\n"))
                    .isEqualTo(TABLE + "SELECT v + ? w FROM t;\n| W |\n|---|\n| 3 |\n!check ANY_MODE bind 2\n");
            assertThat(script.problems()).isEmpty();
        }
    }

    @Test
    void noticesADifferentAnswer() throws SQLException {
        assertThat(problems("UPDATE t SET v = 2;\n!plugin\nSELECT v FROM t;\n!check ANY_MODE\n"))
                .contains("expected in column 1 1 (Integer)");
    }

    @Test
    void noticesAFallback() throws SQLException {
        assertThat(problems("SET BI_ENGINE OFF;\n!plugin\nSELECT v FROM t;\n!check\n"))
                .contains("expected FULL_QUERY, but JOBS says BI_ENGINE_DISABLED");
    }

    @Test
    void noticesAnUnexpectedErrorAndAnUncheckedQuery() throws SQLException {
        assertThat(problems("SELECT v FROM t;\nSELECT typo FROM t;\n!check\n"))
                .contains("needs !check or !fails", "plain H2 gives error 42122");
    }

    @Test
    void plainH2HasNoPlugin() throws SQLException {
        assertThat(problems("SET BI_ENGINE OFF;\n!fails\n")).contains("expected error 4200", "but found Updated");
    }

    private static String problems(String text) throws SQLException {
        try (Script script = new Script(Sizes.DEFAULT, false)) {
            script.run(TABLE + text);
            return String.join("\n", script.problems());
        }
    }
}
