package dev.biengine.sqltests.harm;

import dev.biengine.sqltests.harm.Application.Storage;
import dev.biengine.sqltests.harm.Jvm.Collector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An application and its JVM. */
record Configuration(Jvm jvm, Application application) {
    /** The data that a JVM with 128 MB free creates, as H2's heap bytes. It decides what a configuration costs. */
    private static final double CREATED_BYTES = 40e6;
    /** And the data that its reports read in all. */
    private static final double READ_BYTES = 160e6;
    /** What H2 takes for each row that it groups, sorts or returns, beyond the row's own values. */
    private static final int KEPT_ROW_BYTES = 400;

    /** The sizes follow the free heap, so that stock H2 usually finishes, but seldom with much to spare. */
    static Configuration of(long seed) {
        // Random's first draws are alike for neighbouring seeds.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Jvm jvm = new Jvm(
                pick(random, 128, 128, 128, 160, 192, 192, 256, 256, 384, 512, 768, 1024),
                pick(random, 2, 4, 8, 16, 32),
                pick(random, Collector.G1, Collector.G1, Collector.SERIAL, Collector.PARALLEL));
        // The other collectors keep a third of the heap for young objects.
        boolean fuller = jvm.collector() == Collector.G1 && jvm.heapMb() > 256 && random.nextBoolean();
        int ownMb = jvm.heapMb() * (fuller ? 3 : 2) / 4;
        double freeBytes = (jvm.heapMb() - ownMb) * 1e6;
        double scale = Math.sqrt(freeBytes / 128e6);

        Storage storage = pick(
                random, Storage.MEMORY, Storage.MEMORY, Storage.FILES, Storage.FILES, Storage.FILES, Storage.FULL_DISK);
        int databases = pick(random, 1, 1, 1, 2, 4, 8, 16, 40, 100);
        Tables shape = new Tables(
                databases > 4 ? 1 : pick(random, 1, 1, 2, 4),
                0,
                pick(random, 1, 1, 8, 32, 32, 64),
                random.nextBoolean(),
                pick(random, 0, 0, 20, 200),
                random.nextInt(3) == 0);
        List<Report.Kind> kinds = kinds(random, shape, databases > 16 ? 2 : 3);
        // Files are copies of the first.
        double createdBytes = storage == Storage.MEMORY
                ? Math.min(CREATED_BYTES * scale, 0.35 * freeBytes) / databases
                : CREATED_BYTES * scale;
        double databaseBytes = Math.min(createdBytes, READ_BYTES * scale / databases / kinds.size());
        Tables tables = shape.withRows((int) (databaseBytes / shape.count() / shape.rowBytes()));

        int readers = pick(random, 1, 2, 4, 8, 12);
        int atOnce = Math.min(readers, databases * tables.count() * kinds.size());
        double keptBytes = random.nextDouble(0.1, 0.35) * freeBytes / atOnce;
        int keptRows = (int) Math.min(tables.rows(), keptBytes / (KEPT_ROW_BYTES + tables.rowBytes()));
        return new Configuration(
                jvm,
                new Application(
                        ownMb,
                        databases,
                        storage,
                        (int) Math.min(16_384, freeBytes / 8 / databases / 1024),
                        pick(random, 0.005, 0.1, 0.1, 1.0, 1.0, 16.0),
                        pick(random, "AUTO", "ALWAYS"),
                        tables,
                        kinds.stream().map(kind -> new Report(kind, keptRows)).toList(),
                        readers,
                        storage == Storage.FULL_DISK ? 0 : random.nextInt(Writer.MAX_WRITERS + 1)));
    }

    /** Changes with the settings, the data and the reports' texts, and is the same in every JVM. */
    int fingerprint() {
        Tables tables = application.tables();
        return Objects.hash(
                toString(),
                tables.insert(0, 1, 1),
                application.reports().stream()
                        .map(report -> report.sql(tables, 0))
                        .toList());
    }

    /** The first reads what is particular to the tables. */
    private static List<Report.Kind> kinds(Random random, Tables tables, int count) {
        List<Report.Kind> kinds = Stream.of(Report.Kind.values())
                .filter(kind -> kind.suits(tables))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(kinds, random);
        Report.Kind first = tables.measures() >= 32 && random.nextBoolean()
                ? Report.Kind.WIDE_SUMS
                : tables.uuids() && random.nextBoolean() ? Report.Kind.LATEST_UUID : kinds.get(0);
        Collections.swap(kinds, 0, kinds.indexOf(first));
        return kinds.subList(0, count);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
