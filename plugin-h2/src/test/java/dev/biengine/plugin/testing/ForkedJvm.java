package dev.biengine.plugin.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs {@link Client} in a JVM of its own, as H2's classes are patched once per JVM. */
public record ForkedJvm(String classPath, List<String> options) {
    private static final String TEST_CLASS_PATH = System.getProperty("java.class.path");

    /** Java 24 and later warn of Arrow's use of it. */
    private static final String ALLOW_UNSAFE = "-Dsun.misc.unsafe.memory.access=allow";

    public static ForkedJvm withPlugin(String... options) {
        return new ForkedJvm(TEST_CLASS_PATH, List.of(options));
    }

    public static ForkedJvm plainH2() {
        return new ForkedJvm(
                Stream.of(TEST_CLASS_PATH.split(File.pathSeparator))
                        .filter(entry -> Path.of(entry).getFileName().toString().matches("test-classes|h2-.*\\.jar"))
                        .collect(Collectors.joining(File.pathSeparator)),
                List.of());
    }

    /** Returns the lines of both output streams. */
    public List<String> run(Client.Route route, String url, String... statements)
            throws IOException, InterruptedException {
        Process process = start(route, url, statements);
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }

    /** The process writes both output streams to one. */
    public Process start(Client.Route route, String url, String... statements) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(route.name(), url));
        arguments.addAll(List.of(statements));
        return start(Client.class.getName(), arguments);
    }

    /** Starts another program than {@link Client}. */
    public Process start(String mainClass, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-XX:TieredStopAtLevel=1", ALLOW_UNSAFE, "-cp", classPath, mainClass));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The JVM would announce these on its error stream.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder.start();
    }
}
