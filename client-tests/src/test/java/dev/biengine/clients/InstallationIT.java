package dev.biengine.clients;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to install the one jar. A program prints its report and nothing else. */
class InstallationIT {
    private static final String URL = "jdbc:h2:mem:";

    @ParameterizedTest
    @EnumSource(names = {"DRIVER_MANAGER", "DRIVER"})
    void aDriverInstallsIt(Route route) throws Exception {
        assertThat(Jars.pluginAndH2("-Dbiengine.strict=true").run(route, URL, Report.statements()))
                .isEqualTo(Report.OUTPUT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.3.232", "2.4.240", "2.5.250", "2.5.252"})
    void aCallInstallsItForJdbcDataSource(String version) throws Exception {
        assertThat(Jars.jvm(List.of(Jars.named("h2-" + version), Jars.PLUGIN))
                        .run(Route.INSTALL_FIRST, URL, Report.statements()))
                .startsWith("installed true")
                .elements(1, 2, 3)
                .isEqualTo(Report.OUTPUT);
    }

    @Test
    void theAgentInstallsItForJdbcDataSource() throws Exception {
        assertThat(Jars.jvm(List.of(Jars.H2), "-javaagent:" + Jars.PLUGIN)
                        .run(Route.DATA_SOURCE, URL, Report.statements()))
                .isEqualTo(Report.OUTPUT);
    }

    /** As DBeaver does it. */
    @Test
    void aToolLoadsTheDriverFromTwoJars() throws Exception {
        URL[] jars = {Jars.H2.toUri().toURL(), Jars.PLUGIN.toUri().toURL()};
        URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
        Driver driver = (Driver)
                loader.loadClass("dev.biengine.Driver").getConstructor().newInstance();
        try (TestConnection db = new TestConnection(URL, driver.connect(URL, new Properties()))) {
            assertThat(db.rows(Report.statements())).isEqualTo(Report.OUTPUT);
        }
    }

    @Test
    void anApplicationsOwnLibrariesAndTheirSettingsDoNotReachIt() throws Exception {
        Stream<String> old = Stream.of(
                "antlr4-runtime-4.9",
                "arrow-memory-core-14.0.2",
                "asm-5.0.4",
                "calcite-core-1.31.0",
                "guava-19.0",
                "jackson-core-2.12.7");
        assertThat(Jars.jvm(
                                Stream.concat(old.map(Jars::named), Stream.of(Jars.H2, Jars.PLUGIN))
                                        .toList(),
                                "-Darrow.allocation.manager.type=Netty",
                                "-Dcalcite.default.charset=none",
                                "-Dslf4j.provider=com.example.Provider")
                        .run(Route.DRIVER, URL, Report.statements()))
                .isEqualTo(Report.OUTPUT);
    }

    @Test
    void withoutAReservationNoLibraryOfTheAcceleratorIsLoaded() throws Exception {
        List<String> output = Jars.pluginAndH2("-verbose:class")
                .run(
                        Route.DRIVER_MANAGER,
                        URL,
                        Report.CREATE_TABLE,
                        Report.QUERY,
                        Report.QUERY + " UNION VALUES (1, 2)");
        assertThat(output)
                .contains("0|2550")
                .anyMatch(line -> line.contains(" dev.biengine.plugin.query.AcceleratedUnion "))
                .noneMatch(line -> line.contains(".SystemViews "));
        assertThat(output)
                .filteredOn(line -> line.contains("] dev.biengine.shaded."))
                .allMatch(line -> line.contains(".shaded.org.objectweb.asm."));
    }

    @Test
    void lookUpsInAutoModePlanNothing() throws Exception {
        List<String> output = Jars.pluginAndH2("-verbose:class")
                .run(
                        Route.DRIVER,
                        URL,
                        "CREATE TABLE t(id INT PRIMARY KEY, up INT) AS SELECT x, x / 2 FROM SYSTEM_RANGE(1, 5000)",
                        RESERVE,
                        "SELECT 'up ' || b.up FROM t a JOIN t b ON b.id = a.up WHERE a.id = 40");
        assertThat(output).contains("up 10").noneMatch(line -> line.contains("plugin.translate.Translation "));
    }
}
