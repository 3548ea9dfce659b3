package dev.biengine.sqltests.harm;

import dev.biengine.sqltests.harm.Outcome.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.h2.engine.Constants;

/** How an application that finishes on stock H2 fared with the plugin. */
record Comparison(Outcome stock, Outcome plugin) {
    /** A folder that keeps stock H2's outcomes from run to run. */
    private static final Optional<Path> KEPT =
            Optional.ofNullable(System.getProperty("harm.stock")).map(Path::of);

    static Outcome onStockH2(String name, Configuration configuration) throws IOException, InterruptedException {
        Optional<Path> file = KEPT.map(folder ->
                folder.resolve("%s-%s-%08x.txt".formatted(name, Constants.VERSION, configuration.fingerprint())));
        if (file.isPresent() && Files.exists(file.get())) {
            return new Outcome(Files.readAllLines(file.get()));
        }
        Outcome outcome = configuration.jvm().run(Engine.STOCK_H2, configuration.application());
        if (file.isPresent()) {
            Files.createDirectories(file.get().getParent());
            Files.write(file.get(), outcome.lines());
        }
        return outcome;
    }

    static Comparison with(Outcome stock, Configuration configuration) throws IOException, InterruptedException {
        return new Comparison(stock, configuration.jvm().run(Engine.PLUGIN, configuration.application()));
    }

    boolean ranOutOfHeap() {
        return plugin.all(Fact.FAILURE).stream().anyMatch(failure -> failure.contains("OutOfMemoryError"));
    }

    /** Empty if the plugin did none. */
    List<String> harm() {
        if (!plugin.finished()) {
            return plugin.all(Fact.FAILURE);
        }
        Set<String> answers = new HashSet<>(plugin.all(Fact.ANSWER));
        List<String> harm = new ArrayList<>();
        for (String answer : stock.all(Fact.ANSWER)) {
            if (!answers.contains(answer)) {
                harm.add("Only in stock H2, " + answer);
            }
        }
        return harm;
    }

    int acceleratedReports() {
        return plugin.all(Fact.ACCELERATED).size();
    }
}
