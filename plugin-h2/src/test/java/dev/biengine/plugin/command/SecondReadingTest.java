package dev.biengine.plugin.command;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecondReadingTest {

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void reserve() throws SQLException {
        db = TestConnection.open();
        db.execute("CREATE TABLE t(id INT, r ROW(f INT)) AS SELECT 1, ROW(2)", RESERVE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INFORMATION_SCHEMA.%s",
                "`region-us`.INFORMATION_SCHEMA.%s",
                "`region-us.INFORMATION_SCHEMA.%s`",
                "`p.region-us.INFORMATION_SCHEMA.%s`",
                "`p.region-us`.INFORMATION_SCHEMA.%s",
                "`p`.`region-us`.INFORMATION_SCHEMA.%s",
                "p.`region-us`.INFORMATION_SCHEMA.%s",
                "region-us.INFORMATION_SCHEMA.%s"
            })
    void everySpellingNamesEveryView(String path) throws SQLException {
        assertThat(db.rows("SELECT c.size FROM " + path.formatted("BI_CAPACITIES") + " JOIN "
                        + path.formatted("bi_capacity_changes") + " c USING (size)"))
                .containsExactly("1073741824");
        for (String view : new String[] {"JOBS", "JOBS_BY_PROJECT", "JOBS_BY_USER"}) {
            assertThat(db.rows(
                            "SELECT bi_engine_statistics.bi_engine_mode, j.bi_engine_statistics.acceleration_mode FROM "
                                    + path.formatted(view) + " j WHERE statement_type = 'ALTER_BI_CAPACITY'"))
                    .containsExactly("DISABLED|BI_ENGINE_DISABLED");
        }
    }

    @Test
    void aPreparedGoogleSqlQueryHasParametersAndLabelsAndSurvivesDdl() throws SQLException {
        try (PreparedStatement query = db.jdbc().prepareStatement("""
                SELECT bi_engine_statistics.bi_engine_mode, COUNT(*) AS jobs  # what's accelerated?
                FROM `region-us`.INFORMATION_SCHEMA.JOBS
                WHERE state = "DONE" AND statement_type = ? GROUP BY 1""")) {
            query.setString(1, "CREATE_TABLE");
            db.execute("CREATE TABLE u(id INT)");
            assertThat(TestConnection.rows(query.executeQuery())).containsExactly("DISABLED|1");
            assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("BI_ENGINE_MODE");
        }
    }

    @Test
    void aViewCanBeDefinedInGoogleSql() throws SQLException {
        db.execute(
                "CREATE VIEW modes AS SELECT bi_engine_statistics.bi_engine_mode FROM region-us.INFORMATION_SCHEMA.JOBS");
        assertThat(db.rows("SELECT bi_engine_mode FROM modes")).contains("DISABLED");
    }

    @Test
    void fieldsOfAnyRowColumnNeedNoParentheses() throws SQLException {
        assertThat(db.rows("SELECT r.f, t.r.f FROM t WHERE r.f = 2 ORDER BY f")).containsExactly("2|2");
    }

    @Test
    void whatH2AcceptsKeepsItsMeaning() throws SQLException {
        assertThat(db.rows("SELECT r.f, 'a\\' FROM t, (VALUES 9) r(f)")).containsExactly("9|a\\");
    }

    @Test
    void onlyWhatLiesInASchemaTakesAPath() throws SQLException {
        db.execute(
                "CREATE USER `ann.lee` PASSWORD 'x'",
                "CREATE ROLE `hr.all`",
                "GRANT `hr.all` TO `ann.lee`",
                "GRANT SELECT ON `public.t` TO `hr.all`",
                "REVOKE SELECT ON `public.t` FROM `ann.lee`",
                "CREATE SCHEMA own AUTHORIZATION `ann.lee`",
                "ALTER TABLE t ADD `user.name` INT",
                "ALTER TABLE t ALTER COLUMN `user.name` RENAME TO `user.id`",
                "ALTER TABLE t ADD CONSTRAINT `t.key` UNIQUE (id)",
                "COMMENT ON COLUMN t.`user.id` IS 'Who'",
                "ALTER TABLE IF EXISTS `public.t` RENAME TO `public.u`");
        assertThat(db.rows(
                        "SELECT column_name FROM INFORMATION_SCHEMA.COLUMNS WHERE remarks = 'Who'",
                        "SELECT grantee, table_name FROM INFORMATION_SCHEMA.TABLE_PRIVILEGES"))
                .containsExactly("USER.ID", "HR.ALL|U");
    }

    @Test
    void aMistakeInH2sDialectKeepsH2sError() {
        assertThat(db.error("SELECT typo.id FROM t")).isEqualTo("42122: Column \"TYPO.ID\" not found");
        assertThat(db.error("ALTER BI_CAPACITI")).startsWith("42001: Syntax error");
    }

    @Test
    void aMistakeInGoogleSqlIsNamed() {
        assertThat(db.error("SELECT error_result.typo FROM INFORMATION_SCHEMA.JOBS"))
                .isEqualTo("42122: Column \"TYPO\" not found");
        assertThat(db.error("SELECT * FROM `region-us`.INFORMATION_SCHEMA.TYPO"))
                .isEqualTo("42102: Table \"TYPO\" not found");
    }

    @Test
    void bothDialectsMixInOneText() throws SQLException {
        assertThat(db.rows("""
                        SELECT 'a\\';
                        ALTER BI_CAPACITY SET OPTIONS (size_gb = 2); # it's larger; fine
                        INSERT INTO t(id) SELECT COUNT(*) FROM region-us.INFORMATION_SCHEMA.BI_CAPACITY_CHANGES;
                        INSERT INTO t(id) SELECT r.f + 1 FROM t WHERE id = 1;
                        """)).containsExactly("a\\");
        assertThat(db.rows("SELECT id FROM t")).containsExactly("1", "2", "3");
    }
}
