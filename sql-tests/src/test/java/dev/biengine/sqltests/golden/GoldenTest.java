package dev.biengine.sqltests.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each golden file in plain H2 and with the plugin, at each of the {@link Sizes}.
 *
 * <p>{@code -Dgolden=TEXT} runs the files whose path contains the text. {@code -Dgolden.update} rewrites their
 * answers from plain H2.
 */
class GoldenTest {
    private static final Path FOLDER = Path.of("src/test/resources/golden");
    private static final boolean UPDATE = Boolean.getBoolean("golden.update");

    static Stream<Arguments> files() throws IOException {
        String wanted = System.getProperty("golden", "");
        List<Sizes> sizes = UPDATE ? List.of(Sizes.DEFAULT) : List.of(Sizes.values());
        try (Stream<Path> paths = Files.walk(FOLDER)) {
            return paths
                    .map(path -> FOLDER.relativize(path).toString())
                    .filter(name -> name.endsWith(".iq") && name.contains(wanted))
                    .sorted()
                    .flatMap(name -> sizes.stream().map(size -> Arguments.of(name, size)))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("files")
    void matchesPlainH2(String name, Sizes sizes) throws IOException, SQLException {
        Path file = FOLDER.resolve(name);
        String recorded = Files.readString(file);
        try (Script script = new Script(sizes, UPDATE)) {
            String completed = script.run(recorded);
            // Quidem writes an exception into its output, and carries on.
            int exception = completed.indexOf("Error while executing command");
            if (exception >= 0) {
                throw new AssertionError(name + ": "
                        + completed.substring(exception).lines().limit(12).collect(Collectors.joining("\n")));
            }
            if (!script.problems().isEmpty()) {
                throw new AssertionError(name + " at " + sizes + " sizes:\n" + String.join("\n", script.problems()));
            }
            if (UPDATE) {
                Files.writeString(file, completed);
            } else {
                assertThat(file)
                        .as("the recorded answers; -Dgolden.update rewrites them")
                        .hasContent(completed);
            }
        }
    }
}
