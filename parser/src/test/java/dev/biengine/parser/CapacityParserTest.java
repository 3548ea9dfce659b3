package dev.biengine.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.biengine.parser.statement.AlterCapacity;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.parser.statement.SetEngineMode;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.TablePath;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `region-us.default`                       |              | us
            `my-project.region-EU.default`            | my-project   | eu
            `P`.`region-us`.`DEFAULT`                 | P            | us
            acme-42.region-europe-west2.default       | acme-42      | europe-west2
            acme-1a-off.`region-us-central1`.default  | acme-1a-off  | us-central1
            default                                   |              |
            /* none */                                |              |
            """)
    void readsEachSpellingOfThePath(String path, String project, String location) {
        assertThat(parse("alter bi_capacity " + path + " set options ()"))
                .isEqualTo(new AlterCapacity(project, location, null, null));
    }

    @ParameterizedTest
    @CsvSource({"2, 2147483648", ".5, 536870912", "+1e1, 10737418240", "1e-30, 1", "0, 0", "-0, 0", "null, 0"})
    void sizesAreGibibytesRoundedUp(String size, long bytes) {
        assertThat(alter("SIZE_GB = " + size).sizeBytes()).isEqualTo(bytes);
    }

    @Test
    void tablesTakeEveryKindOfString() {
        AlterCapacity statement = alter("""
                preferred_tables = [  # it's a comment
                  'p.d.a', "d.it's", 'd.it\\'s', r'd.a\\b', '''d.x;"y''', 'd.\\x41\\101\\u00e9\\U0001F600']
                """);
        assertThat(statement.preferredTables())
                .startsWith(new TablePath("p.d.a", "d", "a"))
                .extracting(TablePath::table)
                .containsExactly("a", "it's", "it's", "a\\b", "x;\"y", "AAé😀");
    }

    @Test
    void nullAndEmptyListsAreAlike() {
        assertThat(List.of(alter("preferred_tables = NULL"), alter("preferred_tables = ARRAY[]")))
                .containsOnly(new AlterCapacity(null, null, null, List.of()));
    }

    @Test
    void readsTheMode() {
        for (EngineMode mode : EngineMode.values()) {
            assertThat(parse("set bi_engine " + mode)).isEqualTo(new SetEngineMode(mode));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ^`region-us.main` SET OPTIONS ()                  | always named default, not "main"
            ^`p.us.default` SET OPTIONS ()                    | "p.us.default" is not of the form
            SET OPTIONS (size_gb = 1, ^Size_GB = 2)           | "size_gb" is given twice
            SET OPTIONS (^size = 1)                           | Unknown option "size"
            SET OPTIONS (size_gb = ^-0.5)                     | must not be negative, but is "-0.5"
            SET OPTIONS (size_gb = ^1e999999999)              | must be less than
            SET OPTIONS (size_gb = ^'1')                      | must be a number or NULL
            SET OPTIONS (preferred_tables = ^'d.t')           | must be an array of strings
            SET OPTIONS (preferred_tables = ['d.t', ^'t'])    | "t" is not of the form
            SET OPTIONS (preferred_tables = [^'a.b.c.d'])     | "a.b.c.d" is not of the form
            SET OPTIONS (preferred_tables = ['d.^\\q'])       | an escape sequence
            SET OPTIONS (preferred_tables = [^'d.t])          | string, ]
            /* 😀 */ SET OPTIONS (size_gb = 1^                | )
            SET OPTIONS (size_gb = 1) ^now                    | end of statement
            SET ^(size_gb = 1)                                | OPTIONS
            ^                                                 | SET, name, `name`
            """)
    void pointsAtTheFault(String marked, String message) {
        String text = "ALTER BI_CAPACITY " + marked;
        assertThatExceptionOfType(InvalidStatementException.class)
                .isThrownBy(() -> parse(text.replace("^", "")))
                .withMessageContaining(message)
                .returns(text.indexOf('^'), InvalidStatementException::position);
    }

    private static AlterCapacity alter(String options) {
        return (AlterCapacity) parse("ALTER BI_CAPACITY SET OPTIONS (" + options + ")");
    }

    private static Statement parse(String text) {
        return GoogleSql.read(text, ShopCatalog.CATALOG).orElseThrow().statement();
    }
}
