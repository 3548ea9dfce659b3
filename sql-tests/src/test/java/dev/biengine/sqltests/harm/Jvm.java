package dev.biengine.sqltests.harm;

import dev.biengine.sqltests.harm.Outcome.Fact;
import dev.biengine.tools.Sql;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.store.fs.FileUtils;

/**
 * A JVM that ends at its first OutOfMemoryError, even one that would be caught, and at any thread's uncaught exception.
 *
 * @param processors how many it reports
 */
record Jvm(int heapMb, int processors, Collector collector) {
    /** Stock H2 has not finished if it takes longer. */
    private static final int STOCK_SECONDS = Integer.getInteger("harm.seconds", 60);
    /** So much longer that only a hang, and no busy machine, explains it. */
    private static final int PLUGIN_SECONDS = 3 * STOCK_SECONDS;

    private static final int STACK_DUMP_SECONDS = 20;

    enum Collector {
        G1("-XX:+UseG1GC"),
        SERIAL("-XX:+UseSerialGC"),
        PARALLEL("-XX:+UseParallelGC");

        private final String option;

        Collector(String option) {
            this.option = option;
        }
    }

    Outcome run(Engine engine, Program program) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("bi-engine-harm");
        try {
            try (ObjectOutputStream out =
                    new ObjectOutputStream(Files.newOutputStream(folder.resolve(Host.PROGRAM_FILE)))) {
                out.writeObject(program);
            }
            return run(engine, folder);
        } finally {
            FileUtils.deleteRecursive(folder.toString(), false);
        }
    }

    private Outcome run(Engine engine, Path folder) throws IOException, InterruptedException {
        int seconds = engine == Engine.STOCK_H2 ? STOCK_SECONDS : PLUGIN_SECONDS;
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command(engine, folder, seconds))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.waitFor(seconds + STACK_DUMP_SECONDS, TimeUnit.SECONDS);
        } finally {
            process.destroyForcibly();
        }
        int status = process.waitFor();
        List<String> lines = new ArrayList<>(Files.readAllLines(output));
        if (status != 0 && new Outcome(lines).finished()) {
            String last = lines.isEmpty() ? "" : lines.get(lines.size() - 1);
            lines.add(Fact.FAILURE.line("Exit status " + status + " after: " + last));
        }
        return new Outcome(lines);
    }

    private List<String> command(Engine engine, Path folder, int seconds) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heapMb + "m",
                "-XX:ActiveProcessorCount=" + processors,
                collector.option,
                "-XX:+ExitOnOutOfMemoryError",
                // The processors are only reported, so the JVM's own threads must not count on them.
                "-XX:ParallelGCThreads=2",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=" + folder,
                "-Dsun.misc.unsafe.memory.access=allow",
                "-cp",
                engine == Engine.PLUGIN ? System.getProperty("java.class.path") : stockClassPath(),
                Host.class.getName(),
                engine.name(),
                folder.toString(),
                Integer.toString(seconds));
    }

    private static String stockClassPath() {
        return Stream.of(Host.class, Sql.class, org.h2.Driver.class)
                .map(Jvm::location)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static String location(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
