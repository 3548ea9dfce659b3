package dev.biengine.shell.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.jline.reader.EOFError;
import org.jline.reader.Parser.ParseContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlline.SqlLine;

class PromptParserTest {
    @BeforeEach
    void keepOutOfTheHomeFolder(@TempDir Path folder) {
        System.setProperty(SqlLine.SQLLINE_BASE_DIR, folder.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "SELECT 1; SELECT 2",
                "SELECT ';",
                "SELECT `a;",
                "SELECT $$;",
                "SELECT 1 -- ;",
                "SELECT 1; /* ;",
                "BEGIN SELECT 1;",
                "BEGIN BEGIN SELECT 1; END;",
                "BEGIN SELECT \"\"\"a\"; END;",
                "BEGIN SELECT 1; /* ; END;",
                "CREATE TABLE t(a INT) OPTIONS (description = '''it's;"
            })
    void waitsForMore(String input) {
        assertThat(accepts(input)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-- a note",
                "!tables",
                "quit",
                "SELECT '\\';",
                "SELECT (1;",
                "SELECT 1; -- it's done",
                "BEGIN;",
                "BEGIN TRANSACTION;",
                "BEGIN SELECT '''it's;\n''', '', \"\\\"\";\nEND;"
            })
    void endsTheInput(String input) {
        assertThat(accepts(input)).isTrue();
    }

    private static boolean accepts(String input) {
        try {
            return new PromptParser(new SqlLine())
                    .parse(input, input.length(), ParseContext.ACCEPT_LINE)
                    .line()
                    .equals(input);
        } catch (EOFError e) {
            return false;
        }
    }
}
