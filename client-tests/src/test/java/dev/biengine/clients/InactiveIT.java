package dev.biengine.clients;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.Report;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where the plugin cannot be installed. */
class InactiveIT {
    private static final String URL = "jdbc:h2:mem:";
    private static final String STRICT = "-Dbiengine.strict=true";
    private static final String UNSUPPORTED = "BI Engine is not active: H2 2.2.224 is not supported";

    @Test
    void anUnsupportedVersionRunsTheReportAndIsNamed() throws Exception {
        List<String> output = Jars.jvm(List.of(Jars.UNSUPPORTED_H2, Jars.PLUGIN))
                .run(Route.DRIVER_MANAGER, URL, Report.CREATE_TABLE, RESERVE, Report.QUERY);
        assertThat(output).endsWith("error 42001", "0|2550", "1|2500");
        assertThat(warning(output)).contains(UNSUPPORTED, "2.3.232", "2.5.252");
    }

    @Test
    void tooLateLeavesH2WorkingAndSaysSoOnce() throws Exception {
        List<String> output = Jars.pluginAndH2().run(Route.INSTALL_TOO_LATE, URL, RESERVE, "SELECT 'H2 works'");
        assertThat(output).endsWith("installed false", "error 42001", "H2 works");
        assertThat(warning(output)).contains("H2 was already in use", "BiEngine.install()", "-javaagent");
    }

    @ParameterizedTest
    @EnumSource(names = {"DRIVER_MANAGER", "DRIVER", "INSTALL_FIRST"})
    void strictModeRefusesToConnect(Route route) throws Exception {
        assertThat(failure(Jars.jvm(List.of(Jars.UNSUPPORTED_H2, Jars.PLUGIN), STRICT), route))
                .contains("IllegalStateException: " + UNSUPPORTED);
    }

    @Test
    void strictModeEndsAJvmWithTheAgent() throws Exception {
        ForkedJvm jvm = Jars.jvm(List.of(Jars.UNSUPPORTED_H2), STRICT, "-javaagent:" + Jars.PLUGIN);
        assertThat(failure(jvm, Route.DATA_SOURCE)).contains(UNSUPPORTED).doesNotContain("\tat ");
    }

    private static String failure(ForkedJvm jvm, Route route) throws Exception {
        Process process = jvm.start(route, URL, "SELECT 'H2 works'");
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(1);
        assertThat(output).doesNotContain("H2 works");
        return output;
    }

    private static String warning(List<String> output) {
        List<String> warnings = output.stream()
                .filter(line -> line.contains("BI Engine is not active"))
                .toList();
        assertThat(warnings).hasSize(1);
        return warnings.get(0);
    }
}
