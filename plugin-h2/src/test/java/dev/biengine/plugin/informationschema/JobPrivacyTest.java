package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.plugin.job.JobStatement;
import dev.biengine.plugin.testing.TestConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobPrivacyTest {
    private static final String SECRET = "c0ffee";
    private static final String USERS = "SELECT DISTINCT user_email FROM INFORMATION_SCHEMA.";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void createUser() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE salaries(amount INT)",
                "CREATE TABLE stores(id INT)",
                "CREATE TABLE accounts(password VARCHAR(2))",
                "CREATE VIEW totals AS SELECT SUM(amount) total FROM salaries",
                "CREATE USER ann PASSWORD 'ann'",
                "GRANT SELECT ON totals, stores TO ann",
                RESERVE);
    }

    @Test
    void onlyAnAdminSeesTheJobsOfOthers() throws SQLException {
        db.execute("CREATE VIEW callers AS " + USERS + "JOBS", "GRANT SELECT ON callers TO ann", "TABLE callers");
        try (TestConnection ann = db.connectAs("ann")) {
            for (String query :
                    List.of(USERS + "JOBS", USERS + "JOBS_BY_PROJECT", USERS + "JOBS_BY_USER", "TABLE callers")) {
                assertThat(ann.rows(query)).containsExactly("ANN");
            }
        }
        assertThat(db.rows(USERS + "JOBS")).containsExactly("ANN", "SA");
        assertThat(db.rows(USERS + "JOBS_BY_USER")).containsExactly("SA");
    }

    @Test
    void aNewUserDoesNotInheritTheJobsOfTheirName() throws SQLException {
        try (TestConnection ann = db.connectAs("ann")) {
            ann.execute("TABLE stores");
        }
        db.execute("DROP USER ann", "CREATE USER ann PASSWORD 'ann'");
        try (TestConnection ann = db.connectAs("ann")) {
            assertThat(ann.rows("SELECT query FROM INFORMATION_SCHEMA.JOBS WHERE state = 'DONE'"))
                    .isEmpty();
        }
    }

    @Test
    void tablesWithoutRightsAreNotNamed() throws SQLException {
        db.execute("ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.stores'])");
        String job = "SELECT referenced_tables, bi_engine_statistics FROM INFORMATION_SCHEMA.JOBS"
                + " WHERE query = 'SELECT * FROM totals, stores'";
        try (TestConnection ann = db.connectAs("ann")) {
            ann.execute("SET BI_ENGINE REQUIRED");
            assertThat(ann.error("SELECT * FROM totals, stores"))
                    .contains("REQUIRED")
                    .doesNotContain("SALARIES");
            assertThat(ann.rows(job))
                    .singleElement()
                    .asString()
                    .contains("STORES")
                    .doesNotContain("SALARIES");
        }
        assertThat(db.rows(job)).singleElement().asString().contains("STORES", "SALARIES");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER bob PASSWORD 'c0ffee'",
                "CREATE USER bob PASSWORD 'c0' || 'ffee'",
                "CREATE USER bob PASSWORD c0ffee",
                "CREATE USER bob PASSWORD \"c0ffee\"",
                "CREATE USER bob PASSWORD 'c0ffee' ADMINISTRATOR",
                "CREATE USER bob PASWORD 'c0ffee",
                "CREATE USER bob IDENTIFIED BY c0ffee",
                "CREATE USER ann PASSWORD $$c0ffee$$",
                "CREATE USER bob SALT 'c0ffee' HASH 'c0ffee'",
                "CREATE USER bob SALT 'c0ffee?' HASH X'c0ffee'",
                "ALTER USER ann SET PASSWORD 'c0ffee'; SELECT 1",
                "SELECT 1; SET PASSWORD 'c0ffee' oops",
                "CREATE TABLE t(a INT); SET PASWORD 'c0ffee'",
                "SET @p = 'c0ffee'; CREATE USER bob PASSWORD @p",
                "SET @p = 'c0ffee'; INSERT INTO accounts VALUES @p",
                "EXECUTE IMMEDIATE 'CREATE USER bob PASS' || 'WORD ''c0ffee'''",
                "EXECUTE IMMEDIATE 'CREATE USER bob PASWORD ''c0ffee'''",
                "SCRIPT TO 'memFS:dump' CIPHER AES PASSWORD 'c0ffee'",
                "RUNSCRIPT FROM 'memFS:missing' CIPHER AES PASSWORD 'c0ffee'",
                "SELECT ENCRYPT('AES', X'c0ffee', X'00')",
                "SELECT DECRYPT('c0ffee', X'00', X'00')",
                "INSERT INTO accounts(password) VALUES 'c0ffee'",
                "CREATE LINKED TABLE l('', 'jdbc:none:u/c0ffee', 'u', 'c0ffee', 't')",
                "SELECT * FROM LINK_SCHEMA('S', '', 'jdbc:none:x;PASSWORD=c0ffee', 'u', 'c0ffee', 'PUBLIC')",
                "SELECT CAST(CONCAT('ftp://u:c0ffee@host/', RAND()) AS INT)",
                "SELECT 1 -- jdbc:h2:mem:;PASSWORD=c0ffee"
            })
    void secretsNeverAppear(String sql) throws SQLException {
        try {
            db.execute(sql);
        } catch (SQLException e) {
            assertThat(db.rows("SELECT 1 FROM INFORMATION_SCHEMA.JOBS WHERE error_result.reason IS NOT NULL"))
                    .isNotEmpty();
        }
        assertMasked();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO accounts(password) VALUES ?",
                "INSERT INTO accounts VALUES ?",
                "INSERT INTO stores VALUES ($1)"
            })
    void aBoundSecretDoesNotAppearInAnError(String sql) throws SQLException {
        try (PreparedStatement statement = db.jdbc().prepareStatement(sql)) {
            statement.setString(1, SECRET);
            assertThatThrownBy(statement::execute).hasMessageContaining(SECRET);
        }
        assertMasked();
    }

    @Test
    void secretsInAScriptFileDoNotAppear(@TempDir Path folder) throws IOException, SQLException {
        Path script = Files.writeString(
                folder.resolve("users.sql"), "CREATE USER bob PASSWORD 'c0ffee';\nCREATE USER eve PASWORD 'c0ffee';");
        assertThat(db.error("RUNSCRIPT FROM '" + script + "'")).contains(SECRET);
        assertMasked();
    }

    @Test
    void aTextThatIsCutShortHasItsLiteralsMasked() throws SQLException {
        db.execute("SELECT 'c0ffee'" + " ".repeat(JobStatement.MAX_TEXT_LENGTH) + "AS password");
        assertMasked();
    }

    private void assertMasked() throws SQLException {
        assertThat(String.join("\n", db.rows("SELECT query, error_result FROM INFORMATION_SCHEMA.JOBS")))
                .contains("***")
                .doesNotContainIgnoringCase("ffee");
    }
}
