package dev.biengine.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where messages go, with each generation of SLF4J. */
class LoggingIT {
    private static final String URL = "jdbc:h2:mem:";

    @ParameterizedTest
    @ValueSource(strings = {"1.7.36", "2.0.17"})
    void aProviderGetsTheWarningAndNothingElse(String slf4j) throws Exception {
        List<Path> jars =
                List.of(Jars.H2, Jars.PLUGIN, Jars.named("slf4j-api-" + slf4j), Jars.named("slf4j-simple-" + slf4j));
        List<String> statements = new ArrayList<>(List.of(Report.statements()));
        statements.add("ALTER BI_CAPACITY SET OPTIONS (size_gb = 1048576)");
        List<String> output = Jars.jvm(jars).run(Route.DRIVER_MANAGER, URL, statements.toArray(String[]::new));
        assertThat(output).hasSize(4).startsWith(Report.OUTPUT.toArray(String[]::new));
        assertThat(output.get(3))
                .matches("\\[main] WARN dev\\.biengine\\.\\S+ - The reservation of \\d+ bytes is capped.*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.7.36", "2.0.17"})
    void withoutAProviderTheJdkPrintsIt(String slf4j) throws Exception {
        assertThat(Jars.jvm(List.of(Jars.UNSUPPORTED_H2, Jars.PLUGIN, Jars.named("slf4j-api-" + slf4j)))
                        .run(Route.DRIVER_MANAGER, URL))
                .anyMatch(line -> line.contains(": BI Engine is not active"))
                .noneMatch(line -> line.contains("SLF4J"));
    }
}
