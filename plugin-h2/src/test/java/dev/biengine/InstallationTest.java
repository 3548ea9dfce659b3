package dev.biengine;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.H2Jars;
import dev.biengine.plugin.testing.Report;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InstallationTest {
    private static final String URL = "jdbc:h2:mem:";
    private static final String H2_WORKS = "SELECT 'H2 works'";

    @ParameterizedTest
    @EnumSource(names = {"DRIVER_MANAGER", "DRIVER"})
    void aDriverInstallsItSilently(Route route) throws Exception {
        assertThat(ForkedJvm.withPlugin().run(route, URL, Report.statements())).isEqualTo(Report.OUTPUT);
    }

    @Test
    void aCallInstallsItForADataSource() throws Exception {
        assertThat(ForkedJvm.withPlugin().run(Route.INSTALL_FIRST, URL, Report.statements()))
                .startsWith("installed true")
                .containsSequence(Report.OUTPUT);
    }

    @Test
    void theAgentInstallsItForADataSource(@TempDir Path folder) throws Exception {
        Path agent = folder.resolve("agent.jar");
        try (InputStream manifest = Files.newInputStream(Path.of("target/classes/META-INF/MANIFEST.MF"))) {
            new JarOutputStream(Files.newOutputStream(agent), new Manifest(manifest)).close();
        }
        assertThat(ForkedJvm.withPlugin("-javaagent:" + agent).run(Route.DATA_SOURCE, URL, Report.statements()))
                .isEqualTo(Report.OUTPUT);
    }

    @Test
    void tooLateLeavesH2WorkingAndSaysSoOnce() throws Exception {
        List<String> output = ForkedJvm.withPlugin().run(Route.INSTALL_TOO_LATE, URL, RESERVE, H2_WORKS);
        assertThat(output).endsWith("installed false", "error 42001", "H2 works");
        assertThat(warning(output)).contains("H2 was already in use", "BiEngine.install()", "-javaagent");
    }

    @Test
    void anUnsupportedVersionKeepsWorkingAndIsNamed() throws Exception {
        List<String> output =
                ForkedJvm.withPluginAndH2(H2Jars.of("2.2.224")).run(Route.DRIVER_MANAGER, URL, RESERVE, H2_WORKS);
        assertThat(output).endsWith("error 42001", "H2 works");
        assertThat(warning(output)).contains("H2 2.2.224 is not supported", "2.5.252");
    }

    @Test
    void driverManagerLoadsOnlyCalcitesOwnDrivers() throws Exception {
        assertThat(ForkedJvm.withPlugin("-verbose:class")
                        .run(Route.DRIVER_MANAGER, URL, Report.CREATE_TABLE, Report.QUERY))
                .contains("0|2550")
                .noneMatch(line -> line.matches(".*] org\\.apache\\.(calcite\\.(rel|rex|plan|sql)|arrow)\\..*"));
    }

    @Test
    void withoutAReservationNoLibraryOfTheAcceleratorIsLoaded() throws Exception {
        List<String> output = ForkedJvm.withPlugin("-verbose:class")
                .run(Route.DRIVER, URL, Report.CREATE_TABLE, Report.QUERY, Report.QUERY + " UNION VALUES (1, 2)");
        assertThat(output)
                .contains("0|2550")
                .anyMatch(line -> line.contains(" dev.biengine.plugin.query.AcceleratedUnion "));
        assertThat(output)
                .filteredOn(line -> line.matches(".*] org\\.(apache\\.(calcite|arrow)|antlr)\\..*"))
                .isEmpty();
    }

    @Test
    void lookUpsInAutoModePlanNothing() throws Exception {
        List<String> output = ForkedJvm.withPlugin("-verbose:class")
                .run(
                        Route.DRIVER,
                        URL,
                        "CREATE TABLE t(id INT PRIMARY KEY, up INT) AS SELECT x, x / 2 FROM SYSTEM_RANGE(1, 5000)",
                        RESERVE,
                        "SELECT 'up ' || b.up FROM t a JOIN t b ON b.id = a.up WHERE a.id = 40");
        assertThat(output).contains("up 10").noneMatch(line -> line.contains("plugin.translate.Translation "));
    }

    private static String warning(List<String> output) {
        List<String> warnings = output.stream()
                .filter(line -> line.contains("BI Engine is not active"))
                .toList();
        assertThat(warnings).hasSize(1);
        return warnings.get(0);
    }
}
