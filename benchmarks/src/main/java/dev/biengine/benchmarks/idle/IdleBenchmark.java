package dev.biengine.benchmarks.idle;

import dev.biengine.benchmarks.NewJvm;
import dev.biengine.benchmarks.TemporaryFolder;
import dev.biengine.tools.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * Leaves many databases idle in new JVMs, with plain H2 and with a reservation in each.
 *
 * @param watch how long each JVM is left to settle, and then how long it is measured
 */
public record IdleBenchmark(int databases, Duration watch) {
    private record Cost(String threads, String percent) {}

    public void run(PrintWriter out) throws IOException, InterruptedException {
        out.printf("%n%d idle databases, each after one report%n%n", databases);
        TextTable table = new TextTable(List.of(
                "Databases", "Threads, plain H2", "With the plugin", "% of a core, plain H2", "With the plugin"));
        try (TemporaryFolder folder = TemporaryFolder.create()) {
            table.addRow(row("In memory", "jdbc:h2:mem:"));
            table.addRow(row("On file", "jdbc:h2:" + folder.path() + "/"));
        }
        out.println(table);
    }

    private List<String> row(String place, String url) throws IOException, InterruptedException {
        Cost plain = measure(url + "plain", false);
        Cost plugin = measure(url + "plugin", true);
        return List.of(place, plain.threads, plugin.threads, plain.percent, plugin.percent);
    }

    private Cost measure(String url, boolean plugin) throws IOException, InterruptedException {
        return NewJvm.run(List.of(
                        "-Xmx2g",
                        "-cp",
                        System.getProperty("java.class.path"),
                        IdleDatabases.class.getName(),
                        url,
                        Boolean.toString(plugin),
                        Integer.toString(databases),
                        Long.toString(watch.toMillis())))
                .lines()
                .filter(line -> line.startsWith(IdleDatabases.PREFIX))
                .map(line -> line.substring(IdleDatabases.PREFIX.length()).split(" ", 2))
                .map(figures ->
                        new Cost(figures[0], String.format(Locale.ROOT, "%.2f", 100 * Double.parseDouble(figures[1]))))
                .findFirst()
                .orElseThrow();
    }
}
