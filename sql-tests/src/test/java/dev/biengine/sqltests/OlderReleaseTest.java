package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.BiEngine;
import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** For the profile {@code compatibility}. A golden file cannot hold an answer that differs between H2's releases. */
@EnabledIfSystemProperty(named = "release", matches = ".+")
class OlderReleaseTest {
    @Test
    void theSuitesRunOnThePackagedJarAndThatRelease() throws SQLException {
        assertThat(BiEngine.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .endsWith("/plugin-h2.jar");
        try (TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT)) {
            for (Client client : List.of(databases.plain(Login.MAIN), databases.accelerated(Login.MAIN))) {
                assertThat(client.connection().getMetaData().getDatabaseProductVersion())
                        .startsWith(System.getProperty("release"));
            }
        }
    }

    @Test
    void fractionsThatRoundToOneKeyFindItsRowTwice() throws SQLException {
        assertSame(
                "SELECT COUNT(*) FROM t WHERE id IN (SELECT id / 5.0 + 1 FROM t WHERE id < 2)",
                2L,
                Acceleration.PARTIAL_INPUT);
    }

    @Test
    void theLengthOfBytesIsThatOfTheirText() throws SQLException {
        assertSame("SELECT MAX(LENGTH(bytes)) FROM t", 1L, Acceleration.FULL_QUERY);
    }

    @Test
    void aRowBeforeInFailsInAJoinWhereH2Does() throws SQLException {
        String query = "SELECT COUNT(*) FROM l JOIN r USING (id) WHERE (x, y) IN ((1, 1), (1, 2))";
        try (TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT)) {
            Client plain = databases.plain(Login.MAIN);
            Client accelerated = databases.accelerated(Login.MAIN);
            for (Client client : List.of(plain, accelerated)) {
                client.run("CREATE TABLE l(id INT) AS VALUES 1");
                client.run("CREATE TABLE r(id INT, x INT, y INT) AS VALUES (1, 1, 1)");
            }
            Outcome expected = plain.run(query);
            assertThat(expected instanceof Outcome.Failed)
                    .isEqualTo(System.getProperty("release").equals("2.3.232"));
            assertThat(expected.difference(accelerated.run(query), Tolerance.EXACT, Optional::empty))
                    .isEmpty();
        }
    }

    private static void assertSame(String query, long value, String mode) throws SQLException {
        try (TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT)) {
            for (Client client : List.of(databases.plain(Login.MAIN), databases.accelerated(Login.MAIN))) {
                client.run(
                        "CREATE TABLE t(id INT PRIMARY KEY, bytes VARBINARY) AS SELECT x, X'C3A9' FROM SYSTEM_RANGE(0, 500)");
                assertThat(((Outcome.Rows) client.run(query)).answer().rows()).hasToString("[[" + value + "]]");
            }
            assertThat(databases.acceleration(query).orElseThrow().mode()).isEqualTo(mode);
        }
    }
}
