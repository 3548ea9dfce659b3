package dev.biengine.parser.masking;

import static dev.biengine.parser.ShopCatalog.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.parser.ShopCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskedSqlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "  SELECT 'a', 1 /* note */ FROM t;  ",
                "SELECT password_hint, order_key FROM t WHERE mail = 'a@b.example' AND topic = 'reset my password'",
                "SELECT @x, 'https://example.org/a?b=c'; SELECT 2"
            })
    void leavesHarmlessTextExactlyAsItWas(String sql) {
        assertThat(MaskedSql.of(sql, true, SqlOrigin.CLIENT, CATALOG)).isEqualTo(new MaskedSql(sql, false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CREATE USER u PASSWORD 'it''s' ADMIN; SELECT 'a'  | CREATE USER u PASSWORD '***' ADMIN; SELECT 'a'
            alter user u set salt X'01' hash $$02$$           | alter user u set salt ***'***' hash '***'
            SET PASSWORD "wrong quotes"                       | SET PASSWORD ***
            SELECT DECRYPT('AES', 'key', c) FROM t -- key     | SELECT DECRYPT('***', '***', c) FROM t /* *** */
            UPDATE t SET "password" = 1234                    | UPDATE t SET "password" = ***
            EXECUTE IMMEDIATE 'SET PASS' 'WORD ''x'''         | EXECUTE IMMEDIATE '***' '***'
            SET @p = 'x'                                      | SET @p = '***'
            SELECT @p := 'x'                                  | SELECT @p := '***'
            CALL f('a', 'https://u:p/w@host/', 'jdbc:x:u/p')  | CALL f('a', '***', '***')
            CALL f('a', 'server=s;Pwd = x')                   | CALL f('a', '***')
            CALL f('SET PASSWORD ''x''') /* PASSWORD 'x' */   | CALL f('***') /* *** */
            CALL f('a') --hide--                              | CALL f('***') /* *** */
            """)
    void masksWhatCouldBeASecret(String sql, String masked) {
        assertThat(MaskedSql.of(sql, true, SqlOrigin.CLIENT, CATALOG).text()).isEqualTo(masked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELEC "a", 'b', 0x1F FROM t            | SELEC "a", '***', *** FROM t
            CRATE USER u PASSWORD pass;word        | CRATE USER u PASSWORD ***;***
            UPDATE t SET password = "x"            | UPDATE t SET password = ***
            CREATE USER o'neil PASWORD 'x'         | CREATE USER o'***'
            CREATE USER u PASWORD 'x               | CREATE USER u PASWORD ***
            """)
    void masksEveryLiteralInTextThatDidNotParse(String sql, String masked) {
        assertThat(MaskedSql.of(sql, false, SqlOrigin.CLIENT, CATALOG).text()).isEqualTo(masked);
    }

    @Test
    void aQuoteInABracketedNameHidesNothing() {
        assertThat(MaskedSql.of("CREATE USER [o'] PASSWORD 'x' --'", true, SqlOrigin.CLIENT, new ShopCatalog(true))
                        .text())
                .isEqualTo("CREATE USER [o'] PASSWORD '***' /* *** */");
    }

    @Test
    void aMessageRepeatsOnlyWhatTheTextShows() {
        MaskedSql sql = MaskedSql.of("INSERT INTO shop.t(password) VALUES ('hunter')", true, SqlOrigin.CLIENT, CATALOG);
        assertThat(sql.maskMessage("Too long for \"SHOP.T\": \"hunter\", \"a\"\"b\", \"cut sho", true))
                .isEqualTo("Too long for \"SHOP.T\": \"***\", \"***\", \"***\"");
        assertThat(sql.maskMessage("Rejected hunter", false)).isEqualTo("***");
    }

    @Test
    void aHarmlessStatementKeepsItsMessageUnlessThatHasASecret() {
        MaskedSql sql = MaskedSql.of("CALL f()", true, SqlOrigin.CLIENT, CATALOG);
        assertThat(sql.maskMessage("Division by zero: \"1\" in \"PASSWORD\"", true))
                .isEqualTo("Division by zero: \"1\" in \"PASSWORD\"");
        assertThat(sql.maskMessage("Syntax error in \"SET PASSWORD [*]'x'\"", true))
                .isEqualTo("Syntax error in \"***\"");
        assertThat(sql.maskMessage("No driver for jdbc:x://u:p@h", true)).isEqualTo("***");
    }
}
