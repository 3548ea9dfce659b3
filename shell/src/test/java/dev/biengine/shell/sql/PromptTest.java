package dev.biengine.shell.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.LineReader;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlline.DispatchCallback;
import sqlline.SqlLine;

class PromptTest {
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private Prompt prompt;

    @BeforeEach
    void start(@TempDir Path folder) {
        System.setProperty(SqlLine.SQLLINE_BASE_DIR, folder.toString());
        PrintWriter unread = new PrintWriter(new StringWriter());
        prompt = new Prompt(new StatementRunner(unread, unread, OutputFormat.TABLE, true));
        prompt.setErrorStream(errors);
    }

    @Test
    void completesTheCommandsThatItRuns() throws IOException {
        LineReader reader = prompt.getConsoleReader(InputStream.nullInputStream(), new DefaultHistory());
        List<Candidate> candidates = new ArrayList<>();

        ((LineReaderImpl) reader)
                .getCompleter()
                .complete(reader, reader.getParser().parse("!", 1, ParseContext.COMPLETE), candidates);

        assertThat(candidates)
                .extracting(Candidate::value)
                .contains("!format", "!run", "!help", "!tables")
                .doesNotContain("!connect");
    }

    @ParameterizedTest
    @CsvSource({"!describe, Error: Give !describe a table", "!run, Error: Give !run a file"})
    void namesAMissingArgument(String line, String error) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            prompt.run(line, connection, new DispatchCallback());
        }

        assertThat(errors.toString(UTF_8)).contains(error);
    }

    @Test
    void endsWithItsDatabase() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            prompt.run("SELECT 1;", connection, new DispatchCallback());
            assertThat(prompt.isExit()).isFalse();

            prompt.run("SHUTDOWN;", connection, new DispatchCallback());
        }

        assertThat(prompt.isExit()).isTrue();
        assertThat(errors.toString(UTF_8)).isEmpty();
    }
}
