package dev.biengine.parser.rewrite;

import static dev.biengine.parser.ShopCatalog.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.StatementSplitter;
import dev.biengine.parser.statement.H2Statement;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryRewriterTest {
    private static final String FROM_JOBS = " FROM `region-us`.INFORMATION_SCHEMA.JOBS";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "`region-us`.INFORMATION_SCHEMA.JOBS",
                "`region-us.INFORMATION_SCHEMA.JOBS`",
                "`p.region-us.INFORMATION_SCHEMA.JOBS`",
                "`p.region-us`.INFORMATION_SCHEMA.JOBS",
                "`p`.`region-us`.INFORMATION_SCHEMA.JOBS",
                "p.`region-us` . INFORMATION_SCHEMA.JOBS",
                "region-us.INFORMATION_SCHEMA.JOBS",
                "my-project-7.region-europe-west2.information_schema.`JOBS`"
            })
    void dropsTheProjectAndRegion(String path) {
        assertThat(sql("SELECT jobs.state FROM " + path + " WHERE 1 = 1"))
                .isEqualTo("SELECT jobs.state FROM INFORMATION_SCHEMA.JOBS WHERE 1 = 1");
    }

    @Test
    void aRegionPathBringsGoogleSqlStringsAndComments() {
        assertThat(sql("# don't\nSELECT \"a'b\", 'it\\'s', 'it''s', r'\\d;', '''x'y'''" + FROM_JOBS))
                .isEqualTo("SELECT 'a''b', 'it''s', 'it''s', '\\d;', 'x''y' FROM INFORMATION_SCHEMA.JOBS");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT r.f FROM t                             | SELECT (r).f AS f FROM t
            SELECT DISTINCT t.r.f.g, r.f x FROM t         | SELECT DISTINCT (t.r).f.g AS g, (r).f x FROM t
            SELECT shop.t.r.f + 1 FROM shop.t             | SELECT (shop.t.r).f + 1 FROM shop.t
            SELECT db.shop.t.r.f + 1 FROM shop.t          | SELECT (db.shop.t.r).f + 1 FROM shop.t
            SELECT r.a[1].f, r.a[1] FROM t                | SELECT (r).a[1].f AS f, (r).a[1] FROM t
            SELECT "r"."f", 'a.b\\' FROM t                | SELECT ("r")."f" AS "f", 'a.b\\' FROM t
            SELECT 1 FROM t JOIN u ON r.f = u.f, shop.v   | SELECT 1 FROM t JOIN u ON (r).f = u.f, shop.v
            SELECT EXTRACT(YEAR FROM r.f) FROM t          | SELECT EXTRACT(YEAR FROM (r).f) FROM t
            SELECT a IS DISTINCT FROM r.f FROM t          | SELECT a IS DISTINCT FROM (r).f FROM t
            SELECT s.f FROM (SELECT r AS s FROM t) d      | SELECT (s).f AS f FROM (SELECT r AS s FROM t) d
            INSERT INTO u(r) SELECT r.f FROM t            | INSERT INTO u(r) SELECT (r).f AS f FROM t
            UPDATE t SET a = r.f WHERE t.r.f = t.a        | UPDATE t SET a = (r).f WHERE (t.r).f = t.a
            """)
    void parenthesizesRowColumns(String original, String rewritten) {
        assertThat(sql(original)).isEqualTo(rewritten);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE t ADD COLUMN bytes %s",
                "ALTER TABLE t ADD COLUMN IF NOT EXISTS bytes %s",
                "ALTER TABLE t ADD bytes %s",
                "CREATE TABLE t(bytes %s, CONSTRAINT string CHECK (NOT bytes = 0))"
            })
    void aNameThatIsSpeltLikeATypeStays(String statement) {
        assertThat(sql(statement.formatted("INT64"))).isEqualTo(statement.formatted("BIGINT"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT t.a, shop.t.b, t.*, shop.f(1), shop.constant, (r).f.g FROM shop.t GROUP BY 1",
                "SELECT \"a\", 'r.f' /* r.f /* nested */ r.f */ FROM missing.t -- r.f",
                "SELECT '`region-us`.INFORMATION_SCHEMA.JOBS', $$ region-us.INFORMATION_SCHEMA.JOBS $$",
                "SELECT * FROM t WHERE a = '\\'' FROM region-us.INFORMATION_SCHEMA.JOBS --'",
                "SELECT * FROM (a JOIN other.b ON a.x = b.x)",
                "CREATE TABLE t(a other.money)",
                "SELECT ids.NEXTVAL, ids.currval FROM t",
                "SELECT 'unterminated",
                ""
            })
    void leavesOtherStatementsAlone(String sql) {
        assertThat(rewrite(sql)).isEmpty();
    }

    @Test
    void isSpeculativeUnlessTheFormCanOnlyBeGoogleSql() {
        assertThat(rewrite("SELECT typo.a FROM t"))
                .map(H2Statement::speculative)
                .contains(true);
        assertThat(rewrite("SELECT error_result.reason FROM t"))
                .map(H2Statement::speculative)
                .contains(false);
        assertThat(rewrite("SELECT a" + FROM_JOBS))
                .map(H2Statement::speculative)
                .contains(false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a, b                            | 2, 1     | (b), (a)
            DISTINCT f(a, b) AS c           | 1        | (f(a, b))
            a + b c, a AND b                | 1, 2     | (a + b), (a AND b)
            CASE a WHEN 1 THEN b END        | 1        | (CASE a WHEN 1 THEN b END)
            r.f, "x" y                      | 1, 2     | ((r).f), ('x')
            a + ? AS b                      | 1, 1 + 1 | (a + ?1 ), 1 + 1
            """)
    void groupsByPosition(String items, String ordinals, String grouped) {
        assertThat(sql("SELECT " + items + FROM_JOBS + " GROUP BY " + ordinals + " ORDER BY 1"))
                .endsWith(" GROUP BY " + grouped + " ORDER BY 1");
    }

    @ParameterizedTest
    @CsvSource({"a, is not a position", "'*, a', counts the columns"})
    void refusesAPositionThatItCannotReplace(String items, String message) {
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> rewrite("SELECT " + items + FROM_JOBS + " GROUP BY 2"))
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE VIEW v AS %s",
                "CREATE TABLE u(a INT DEFAULT (%s))",
                "ALTER TABLE u ADD CHECK (a IN (%s))"
            })
    void refusesToStoreAWildcardTable(String definition) {
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> rewrite(definition.formatted("SELECT a FROM `shop.t*`")))
                .withMessageContaining("A stored query");
    }

    @Test
    void refusesPositionsThatMultiplyTheText() {
        String nested = "SELECT (".repeat(40) + "SELECT a" + (FROM_JOBS + " GROUP BY 1)").repeat(40);
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> rewrite(nested))
                .withMessageContaining("too long");
    }

    private static String sql(String original) {
        return rewrite(original).orElseThrow().sql().replaceAll(" +", " ").strip();
    }

    private static Optional<H2Statement> rewrite(String sql) {
        return QueryRewriter.rewrite(new StatementSplitter(sql, false).next(), CATALOG);
    }
}
