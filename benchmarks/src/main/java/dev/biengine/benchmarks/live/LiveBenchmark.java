package dev.biengine.benchmarks.live;

import dev.biengine.benchmarks.TemporaryFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;

/**
 * Compares H2 with the plugin, in AUTO mode, to the stock H2 jar in the same JVM, in memory and on file.
 *
 * @param scale 1 for three million sales and a minute of writes
 */
public record LiveBenchmark(double scale, int runs, double sizeGb) {
    public void run(PrintWriter out) throws IOException, SQLException, InterruptedException, ExecutionException {
        run("In memory", "jdbc:h2:mem:live-", out);
        try (TemporaryFolder folder = TemporaryFolder.create()) {
            run("On file", "jdbc:h2:" + folder.resolve("live-"), out);
        }
    }

    private void run(String storage, String url, PrintWriter out)
            throws SQLException, InterruptedException, ExecutionException {
        try (Shop shop = Shop.create(url, (int) Math.max(1_000, 3e6 * scale))) {
            out.printf("%n%s, %,d sales: medians of %d runs%n%n", storage, shop.sales(), runs);
            out.printf("%s%n%n", new Overhead(shop, runs).measure(sizeGb));
            out.printf("%s%n%n", new Freshness(shop, runs).measure(sizeGb, Duration.ofMillis((long) (60_000 * scale))));
            out.printf("%s%n", new Cancels(shop, runs, sizeGb).measure());
        }
    }
}
