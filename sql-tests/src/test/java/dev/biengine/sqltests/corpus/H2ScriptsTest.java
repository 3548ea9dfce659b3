package dev.biengine.sqltests.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** H2's own test scripts, from the folder {@code -Dh2scripts}, behave the same with the plugin as without. */
@EnabledIfSystemProperty(named = "h2scripts", matches = ".+")
class H2ScriptsTest {
    @Test
    void behaveAsInPlainH2() throws IOException, SQLException {
        Path folder = Path.of(System.getProperty("h2scripts"));
        Findings findings = new Findings();
        Map<String, Integer> counts = new TreeMap<>();
        for (Path file : files(folder)) {
            try (H2ScriptRun run = new H2ScriptRun(Sizes.TINY, findings, counts)) {
                for (H2Script.Statement statement : H2Script.read(file)) {
                    run.run(folder.relativize(file) + ":" + statement.line(), statement);
                }
            }
        }
        System.out.println("Statements: " + counts + "\nOf the queries, " + findings.coverage);
        findings.assertNoDifferences();
        assertThat(findings.coverage.fullShare()).as("the share that was FULL").isGreaterThan(0.5);
    }

    private static List<Path> files(Path folder) throws IOException {
        String wanted = System.getProperty("h2scripts.files", "");
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path ->
                            path.toString().endsWith(".sql") && path.toString().contains(wanted))
                    .sorted()
                    .toList();
        }
    }
}
