package dev.biengine.plugin.command;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlterCapacityTest {
    private static final String CURRENT = "SELECT size, preferred_tables FROM INFORMATION_SCHEMA.BI_CAPACITIES";
    private static final String HISTORY =
            "SELECT size, preferred_tables, user_email FROM INFORMATION_SCHEMA.BI_CAPACITY_CHANGES";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void createTables() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE SCHEMA shop",
                "CREATE TABLE shop.sales(amount INT)",
                "CREATE TABLE shop.\"Stores\"(id INT)",
                "CREATE VIEW shop.recent AS SELECT * FROM shop.sales");
    }

    @Test
    void thereIsNoRowUntilASizeIsSet() throws SQLException {
        alter("");
        alter("preferred_tables = NULL");
        assertThat(db.rows(CURRENT)).isEmpty();
        assertThat(db.error(statement("preferred_tables = ['shop.sales']"))).contains("set size_gb");
        assertThat(db.rows("SELECT * FROM INFORMATION_SCHEMA.SCHEMATA WHERE schema_name = 'BI_ENGINE'"))
                .isEmpty();
    }

    @Test
    void reportsTheProjectAndRegionLastGiven() throws SQLException {
        String query = "SELECT project_id, location, bi_capacity_name FROM INFORMATION_SCHEMA.BI_CAPACITIES";
        alter("size_gb = 1");
        assertThat(db.rows(query)).containsExactly(db.jdbc().getCatalog() + "|us|default");
        db.execute("ALTER BI_CAPACITY `acme-1.region-EU.default` SET OPTIONS (size_gb = 1)");
        alter("size_gb = 2");
        assertThat(db.rows(query)).containsExactly("acme-1|eu|default");
    }

    @Test
    void replacesGivenOptionsKeepsOthersAndRecordsOnlyChanges() throws SQLException {
        alter("size_gb = 0.5, preferred_tables = ['p.shop.sales', \"SHOP.Stores\"]");
        alter("size_gb = 0.5");
        alter("preferred_tables = ['shop.sales']");
        alter("size_gb = NULL");
        alter("size_gb = 0");
        alter("size_gb = 2, preferred_tables = []");
        assertThat(db.rows(HISTORY))
                .containsExactly(
                        "536870912|[p.shop.sales, SHOP.Stores]|SA",
                        "536870912|[shop.sales]|SA",
                        "0|[shop.sales]|SA",
                        "2147483648|[]|SA");
        assertThat(db.rows(CURRENT)).containsExactly("2147483648|[]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    size_gb = 3, preferred_tables = ['shop.recent']  | 90008 | "shop.recent" is a view
                    size_gb = 3, preferred_tables = ['shop.missing'] | 42102 | "shop.missing" not found
                    preferred_tables = ['shop.stores']               | 42102 | "shop.stores" not found
                    size_gb = 3, colour = 1                          | 90008 | Unknown option "colour"
                    size_gb = -3                                     | 90008 | must not be negative
                    size_gb 3                                        | 42001 | size_gb [*]3
                    """)
    void aRefusalNamesTheCulpritAndChangesNothing(String options, int code, String message) throws SQLException {
        db.execute(RESERVE);
        assertThat(db.error(statement(options))).startsWith(code + ": ").contains(message);
        assertThat(db.rows(HISTORY)).containsExactly("1073741824|[]|SA");
    }

    @Test
    void aDroppedTableMayStayListed() throws SQLException {
        alter("size_gb = 1, preferred_tables = ['shop.Stores']");
        db.execute("DROP TABLE shop.\"Stores\"");
        alter("preferred_tables = ['shop.sales', 'shop.Stores']");
        assertThat(db.rows(CURRENT)).containsExactly("1073741824|[shop.sales, shop.Stores]");
    }

    @Test
    void needsAnAdminOrTheRole() throws SQLException {
        db.execute("CREATE USER ann PASSWORD 'ann'", "CREATE ROLE bi_engine_admin");
        try (TestConnection ann = db.connectAs("ann")) {
            assertThat(ann.error(RESERVE)).startsWith("90040");
            db.execute("GRANT bi_engine_admin TO ann");
            ann.execute(RESERVE);
            assertThat(ann.rows(HISTORY)).containsExactly("1073741824|[]|ANN");
            assertThat(ann.error("DELETE FROM BI_ENGINE.CAPACITY_CHANGES")).startsWith("90096");
        }
        db.execute("DROP USER ann");
    }

    @Test
    void commitsTheOpenTransactionAndIsNotRolledBack() throws SQLException {
        db.jdbc().setAutoCommit(false);
        db.execute("INSERT INTO shop.sales VALUES 1", RESERVE, "ROLLBACK");
        assertThat(db.rows("TABLE shop.sales")).containsExactly("1");
        assertThat(db.rows(CURRENT)).hasSize(1);
    }

    @Test
    void runsPreparedAfterOtherDdlAndThroughExecuteImmediate() throws SQLException {
        try (PreparedStatement prepared = db.jdbc().prepareStatement(RESERVE)) {
            db.execute("CREATE TABLE other(id INT)");
            assertThat(prepared.executeUpdate()).isZero();
        }
        db.execute("EXECUTE IMMEDIATE 'ALTER BI_CAPACITY SET OPTIONS (size_gb = ' || 2 || ')'");
        assertThat(db.rows(HISTORY)).containsExactly("1073741824|[]|SA", "2147483648|[]|SA");
    }

    @Test
    void concurrentChangesAreAllRecorded() throws SQLException {
        List<CompletableFuture<Void>> changes = IntStream.rangeClosed(1, 4)
                .mapToObj(size -> CompletableFuture.runAsync(
                        () -> {
                            try (TestConnection other = db.connectAs("sa")) {
                                other.execute(statement("size_gb = " + size));
                            } catch (SQLException e) {
                                throw new AssertionError(e);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        changes.forEach(CompletableFuture::join);
        assertThat(db.rows(HISTORY)).hasSize(4).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE",
                "MODE=MySQL;DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE",
                "MODE=Oracle",
                "MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE",
                "MODE=STRICT;IGNORECASE=TRUE",
                "OLD_INFORMATION_SCHEMA=TRUE",
                "ALLOW_LITERALS=NONE",
                "EXCLUSIVE=1"
            })
    void worksUnderOtherSettings(String settings) throws SQLException {
        try (TestConnection other = TestConnection.open(TestConnection.memoryUrl() + ";" + settings)) {
            other.execute(
                    "CREATE TABLE t(id INT)",
                    "SET BI_ENGINE ALWAYS",
                    statement("size_gb = 1, preferred_tables = ['PUBLIC.t']"));
            assertThat(other.rows(CURRENT)).containsExactly("1073741824|[PUBLIC.t]");
            assertThat(other.rows("SELECT statement_type, (bi_engine_statistics).BI_ENGINE_MODE"
                            + " FROM INFORMATION_SCHEMA.JOBS"))
                    .startsWith("ALTER_BI_CAPACITY|DISABLED");
        }
    }

    private void alter(String options) throws SQLException {
        db.execute(statement(options));
    }

    private static String statement(String options) {
        return "ALTER BI_CAPACITY SET OPTIONS (" + options + ")";
    }
}
