package dev.biengine.plugin.testing;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The releases of H2 that the build copies for tests. */
public final class H2Jars {
    private H2Jars() {}

    public static Path of(String version) {
        return Path.of("target/dependency/h2-" + version + ".jar");
    }

    /** The tests' class path, with this release in front of the one that the plugin is compiled against. */
    public static List<Path> classPathWith(String version) {
        return Stream.concat(
                        Stream.of(of(version)),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(Path::of)
                                .filter(entry -> !entry.getFileName().toString().matches("h2-.*\\.jar")))
                .toList();
    }
}
