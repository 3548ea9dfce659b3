package dev.biengine.parser;

import static dev.biengine.parser.ShopCatalog.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.parser.GoogleSql.Reading;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StatementSplitter;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.parser.statement.H2Statement;
import dev.biengine.parser.statement.SetEngineMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GoogleSqlTest {
    private static final SetEngineMode OFF = new SetEngineMode(EngineMode.OFF);

    @Test
    void readsTheFirstStatementAndLeavesTheRest() {
        assertThat(GoogleSql.read("/* 😀; */ SET BI_ENGINE OFF; SELECT 'a;\\'; SELECT 2", CATALOG))
                .contains(new Reading(OFF, "/* 😀; */ SET BI_ENGINE OFF", " SELECT 'a;\\'; SELECT 2"));
    }

    @Test
    void emptyStatementsAreNoRest() {
        assertThat(GoogleSql.read("\uFEFFSET\tBI_ENGINE\r\nOFF;; -- done", CATALOG))
                .contains(new Reading(OFF, "\uFEFFSET\tBI_ENGINE\r\nOFF", null));
    }

    @Test
    void cutsOffAStatementThatIsRefusedForTheQuotingOfALaterOne() {
        String rest = " ALTER BI_CAPACITY SET OPTIONS () # it's done";
        assertThat(GoogleSql.read("SELECT 1;" + rest, CATALOG))
                .contains(new Reading(new H2Statement("SELECT 1", false), "SELECT 1", rest));
        assertThat(GoogleSql.read("SELECT 1; SELECT 2 # it's done", CATALOG)).isEmpty();
    }

    @Test
    void limitsTheStatementAndNotTheText() {
        String padding = " ".repeat(GoogleSql.MAX_STATEMENT_LENGTH);
        assertThat(GoogleSql.read("SET BI_ENGINE OFF" + padding, CATALOG)).isEmpty();
        assertThat(GoogleSql.read("SET BI_ENGINE OFF;" + padding + "SELECT 1", CATALOG))
                .map(Reading::rest)
                .contains(padding + "SELECT 1");
    }

    @Test
    void randomTextIsReadOrRefusedAtAPositionAndNothingIsLost() {
        String[] pieces =
                ("ALTER BI_CAPACITY |SET BI_ENGINE |SET OPTIONS |SELECT | FROM | GROUP BY |1|size_gb|=|a|.|,|;| "
                                + "|`region-us`.INFORMATION_SCHEMA.JOBS|(|)|[|]|'|''|\"|`|\\|#|\n|--|/*|*/|$$|?|*|r|😀| AS |TOP ")
                        .split("\\|", -1);
        Random random = new Random(1);
        for (int run = 0; run < 20_000; run++) {
            StringBuilder built = new StringBuilder();
            random.ints(random.nextInt(14), 0, pieces.length).forEach(piece -> built.append(pieces[piece]));
            String text = built.toString();
            try {
                GoogleSql.read(text, CATALOG)
                        .ifPresent(reading -> assertThat(text).startsWith(reading.text()));
            } catch (InvalidStatementException e) {
                assertThat(e.position()).as(text).isBetween(0, text.length());
            }
            StringBuilder joined = new StringBuilder();
            for (StatementSplitter statements = new StatementSplitter(text, false); statements.hasNext(); ) {
                SourceStatement statement = statements.next();
                joined.append(statement.text()).append(statement.endsWithSemicolon() ? ";" : "");
            }
            assertThat(joined).hasToString(text);
        }
    }
}
