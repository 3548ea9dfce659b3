package dev.biengine.clients;

import dev.biengine.plugin.testing.Client;
import dev.biengine.plugin.testing.ForkedJvm;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.engine.Constants;

/** The packaged plugin, and the jars that the build copies to go beside it. */
final class Jars {
    static final Path PLUGIN = Path.of("../distribution/target/plugin-h2.jar");
    static final Path H2 = named("h2-" + Constants.VERSION);
    static final Path UNSUPPORTED_H2 = named("h2-2.2.224");

    private Jars() {}

    static Path named(String name) {
        return Path.of("target/dependency", name + ".jar");
    }

    /** A JVM with nothing but these jars and the test's own small client. */
    static ForkedJvm jvm(List<Path> jars, String... options) {
        String classPath = Stream.concat(jars.stream(), Stream.of(client()))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        return new ForkedJvm(classPath, List.of(options));
    }

    static ForkedJvm pluginAndH2(String... options) {
        return jvm(List.of(H2, PLUGIN), options);
    }

    private static Path client() {
        try {
            return Path.of(Client.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
