package dev.biengine.parser;

import static dev.biengine.parser.ShopCatalog.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.StatementSplitter;
import dev.biengine.parser.statement.Script;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptParserTest {
    private static final String SCRIPT = """
            BEGIN -- it's a script
              DECLARE a, b ARRAY<STRING> DEFAULT ['x;', "y"];
              BEGIN
                SET a = (SELECT ARRAY_AGG(x IGNORE NULLS) FROM `p.shop.t_*` t, UNNEST(t.r.f) AS x WHERE _TABLE_SUFFIX > '');
              END;
              CREATE OR REPLACE TABLE `acme.shop.u`(d DATE, s STRING) PARTITION BY DATE_TRUNC(d, MONTH) CLUSTER BY s
                OPTIONS (description = 'd') AS SELECT *, COUNTIF(d IN UNNEST([1])) FROM t GROUP BY s;
              ALTER BI_CAPACITY `region-us.default` ADD PREFERRED TABLES ('shop.u');
              EXECUTE IMMEDIATE FORMAT('''SELECT %05d''', TIMESTAMP_DIFF(c, TIMESTAMP_SUB(c, INTERVAL 1 DAY), HOUR))
                INTO a, b USING 1, STRING_AGG(c ORDER BY 1) AS n;
            END""";

    @Test
    void stepsKeepTheirTextAndLine() {
        Script script = (Script) read("\n\n" + SCRIPT + "; SELECT 1");
        assertThat(script.steps())
                .hasSize(5)
                .startsWith(new Step.Declare(
                        new Step.Source(2, "DECLARE a, b ARRAY<STRING> DEFAULT ['x;', \"y\"]"),
                        List.of("A", "B"),
                        "ARRAY<STRING>",
                        "['x;', \"y\"]"));
        assertThat(((Step.Dynamic) script.steps().get(4)).source().line()).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT 1; END                              | true
            BEGIN (SELECT 1); END; END                 | true
            SELECT 1; DELETE FROM t; END               | false
            EXECUTE IMMEDIATE FORMAT(' DROP %s', 1); END | false
            EXECUTE IMMEDIATE 'with'; END              | true
            DECLARE s STRING; EXECUTE IMMEDIATE s; END | true
            END                                        | false
            """)
    void knowsWhetherItMayReturnRows(String body, boolean rows) {
        assertThat(((Script) read("BEGIN " + body)).mayReturnRows()).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT 1 END^                          | ;
            SELECT 1;^                             | a statement, END
            SELECT 1; ^DECLARE a INT64; END        | a statement, END
            DECLARE a^; END                        | an expression
            DECLARE a DEFAULT (1^; END             | )
            DECLARE a, ^A INT64; END               | "A" is already declared
            DECLARE ^hour INT64; END               | "hour" is reserved
            EXECUTE IMMEDIATE 'x' INTO ^a; END     | "a" is not declared
            SELECT ^'a; END                        | a closing quote
            ^WHILE TRUE DO SELECT 1; END WHILE; END | WHILE is not supported
            """)
    void pointsAtTheFault(String marked, String message) {
        String text = "BEGIN\r\n" + marked;
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> read(text.replace("^", "")))
                .withMessageContaining(message)
                .returns(text.indexOf('^'), InvalidStatementException::position)
                .returns(2, InvalidStatementException::scriptLine);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BEGIN",
                "begin work",
                "BEGIN /* x */ TRANSACTION",
                "BEGIN READ ONLY",
                "BEGINNING x",
                "-- BEGIN x"
            })
    void aTransactionIsNoBlock(String text) {
        assertThat(Scripts.opensBlock(text)).isFalse();
        assertThat(GoogleSql.read(text + "; SELECT 1; END", CATALOG)).isEmpty();
    }

    @Test
    void limitsSizeAndNesting() {
        int most = GoogleSql.MAX_NESTING;
        assertThat(read("BEGIN ".repeat(most) + "SELECT " + "(".repeat(most) + 1 + ")".repeat(most)
                        + "; END".repeat(most)))
                .isInstanceOf(Script.class);
        for (String deep : List.of("BEGIN ".repeat(100_000), "BEGIN SELECT " + "(".repeat(100_000))) {
            assertThatExceptionOfType(InvalidStatementException.class)
                    .isThrownBy(() -> read(deep + "SELECT 1; END"))
                    .withMessageContaining("200 levels");
        }
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> read("BEGIN " + "SELECT 1;".repeat(200_000) + "END"))
                .withMessageContaining("1048576 characters");
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> read("SELECT " + "STARTS_WITH(a, ".repeat(100) + "a" + ")".repeat(100)))
                .withMessageContaining("too long");
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> read("SELECT 1 FROM " + "`shop.t*`, ".repeat(101) + "t"))
                .withMessageContaining("100 wildcard tables");
    }

    @Test
    void everyTruncationIsRefusedAtAPosition() {
        for (int length = "BEGIN -- it's a script\n  D".length(); length < SCRIPT.length(); length++) {
            String text = SCRIPT.substring(0, length);
            assertThatExceptionOfType(InvalidStatementException.class)
                    .as(text)
                    .isThrownBy(() -> read(text))
                    .matches(fault ->
                            fault.isSyntaxError() && fault.position() <= text.length() && fault.scriptLine() > 0);
        }
    }

    /** Each run drops, repeats or swaps in a few tokens, and reads the whole and each of its statements. */
    @Test
    void randomDamageIsReadOrRefusedAtAPosition() {
        List<Lexeme> whole = new StatementSplitter(SCRIPT, false).next().significant();
        Random random = new Random(6);
        for (int run = 0; run < 600; run++) {
            List<String> tokens =
                    new ArrayList<>(whole.stream().map(Lexeme::text).toList());
            for (int damage = random.nextInt(run % 10 == 0 ? 200 : 8); damage >= 0; damage--) {
                int index = random.nextInt(tokens.size());
                String other = whole.get(random.nextInt(whole.size())).text();
                tokens.set(
                        index,
                        List.of("", other, tokens.get(index) + " " + other, ";").get(random.nextInt(4)));
            }
            String text = String.join(" ", tokens);
            survives(text, () -> GoogleSql.read(text, CATALOG));
            for (String statement : text.split(";", -1)) {
                survives(statement, () -> GoogleSql.read(statement, CATALOG));
                survives(statement, () -> Scripts.readStep(statement, CATALOG));
                survives(statement, () -> Scripts.readDynamic(statement, List.of("N"), CATALOG));
            }
            assertThat(Scripts.endOfBlock(text)).isLessThan(text.length());
        }
    }

    private static void survives(String text, Runnable reading) {
        try {
            reading.run();
        } catch (InvalidStatementException e) {
            assertThat(e.position()).as(text).isBetween(0, text.length());
        } catch (RuntimeException e) {
            throw new AssertionError(text, e);
        }
    }

    private static Statement read(String text) {
        return GoogleSql.read(text, CATALOG).orElseThrow().statement();
    }
}
