package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.biengine.tools.answer.Answer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.tools.RunScript;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The SQL examples of each page run, in order, on the tables that the pages take for granted. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```sql\\R(.*?)^```");

    static List<Path> pagesWithExamples() throws IOException {
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .toList()) {
                if (page.toString().endsWith(".md") && !examplesOf(page).isEmpty()) {
                    pages.add(page);
                }
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pagesWithExamples")
    void examplesRun(Path page) throws IOException, SQLException {
        try (Connection h2 = run(page)) {
            assertThat(Answer.of(
                                    h2,
                                    "SELECT query, error_result FROM INFORMATION_SCHEMA.JOBS WHERE error_result IS NOT NULL"
                                            + " OR CAST(bi_engine_statistics AS VARCHAR) LIKE '%Internal error%'")
                            .rows())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/getting-started.md"})
    void theFirstReportIsAccelerated(String page) throws IOException, SQLException {
        try (Connection h2 = run(ROOT.resolve(page))) {
            assertThat(Answer.of(
                                    h2,
                                    "SELECT DISTINCT bi_engine_statistics.acceleration_mode FROM INFORMATION_SCHEMA.JOBS"
                                            + " WHERE state = 'DONE' AND statement_type = 'SELECT' AND query LIKE '%GROUP BY region'")
                            .rows())
                    .containsExactly(List.of("FULL_QUERY"));
        }
    }

    private static Connection run(Path page) throws IOException, SQLException {
        Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
        List<String> scripts = new ArrayList<>(examplesOf(page));
        if (!scripts.get(0).startsWith("CREATE TABLE")) {
            scripts.add(0, Resources.toString(Resources.getResource("docs-tables.sql"), StandardCharsets.UTF_8));
        }
        for (String script : scripts) {
            RunScript.execute(h2, new StringReader(script));
        }
        return h2;
    }

    private static List<String> examplesOf(Path page) throws IOException {
        return EXAMPLE.matcher(Files.readString(page))
                .results()
                .map(example -> example.group(1))
                .toList();
    }
}
