package dev.biengine.shell.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.cli.Database;
import dev.biengine.shell.cli.Login;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A prompt reads the standard input of its JVM, so it gets one of its own. */
@Timeout(60)
class PromptHistoryTest {
    @TempDir
    private Path home;

    @Test
    void masksWhatJobsMasks() throws Exception {
        Path history = Files.createDirectory(home.resolve(".bi-engine")).resolve("history");
        Files.writeString(
                history, "1700000000000:ALTER USER sa SET PASSWORD 'hunter0';\n1700000000001:SELECT 'old';\n");

        type("""
                CREATE USER ann
                PASSWORD 'hunter1';
                CREATE USER bob PASWORD 'hunter2';
                SELECT 'jdbc:h2:mem:;PASSWORD=hunter3', 'new';
                !connect jdbc:h2:mem: sa hunter4
                !format csv
                """);

        assertThat(Files.readString(history))
                .doesNotContain("hunter")
                .contains("1700000000001:SELECT 'old';", "CREATE USER ann\\nPASSWORD '***';", "'***', 'new';")
                .containsOnlyOnce("!format csv");
        assertThat(type("!history\n")).contains("SELECT 'old';", "'***', 'new';");
    }

    private String type(String input) throws IOException, InterruptedException {
        Process prompt = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + home,
                        "-cp",
                        System.getProperty("java.class.path"),
                        WithoutTerminal.class.getName())
                .redirectErrorStream(true)
                .start();
        try (Writer keys = prompt.outputWriter()) {
            keys.write(input);
        }
        String output = new String(prompt.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(prompt.waitFor()).as(output).isZero();
        return output;
    }

    /** The command line would take a pipe for a script. */
    static final class WithoutTerminal {
        private WithoutTerminal() {}

        public static void main(String[] arguments) throws IOException, SQLException {
            PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
            Prompt.run(Database.IN_MEMORY, new Login(), new StatementRunner(out, out, OutputFormat.TABLE, true));
        }
    }
}
