package dev.biengine.benchmarks.live;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.h2.store.fs.FileUtils;

/**
 * Compares H2 with the plugin, in AUTO mode, to the stock H2 jar in the same JVM, in memory and on file.
 *
 * @param scale 1 for three million sales and a minute of writes
 */
public record LiveBenchmark(double scale, int warmUps, int runs, double sizeGb) {
    public void run(PrintWriter out) throws IOException, SQLException, InterruptedException, ExecutionException {
        run("In memory", "jdbc:h2:mem:live-", out);
        Path folder = Files.createTempDirectory("bi-engine-bench");
        try {
            run("On file", "jdbc:h2:" + folder.resolve("live-"), out);
        } finally {
            FileUtils.deleteRecursive(folder.toString(), false);
        }
    }

    private void run(String storage, String url, PrintWriter out)
            throws SQLException, InterruptedException, ExecutionException {
        try (Shop shop = Shop.create(url, (int) Math.max(1_000, 3e6 * scale))) {
            out.printf("%n%s, %,d sales: medians of %d runs%n%n", storage, shop.sales(), runs);
            out.printf("%s%n%n", new Overhead(shop, warmUps, runs).measure(sizeGb));
            out.printf("%s%n%n", new Freshness(shop, runs).measure(sizeGb, Duration.ofMillis((long) (60_000 * scale))));
            out.printf("%s%n", new Cancels(shop, runs, sizeGb).measure());
        }
    }
}
