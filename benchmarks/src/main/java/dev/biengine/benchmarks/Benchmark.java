package dev.biengine.benchmarks;

import com.google.common.collect.Lists;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.benchmarks.workload.Workload;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads the tables that some queries of a workload read, and times those queries. */
final class Benchmark {
    private static final long PROGRESS_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** JOBS is read after this many runs: reading a long history takes longer than most queries. */
    private static final int RUNS_PER_READING = 40;

    private static final int MAX_RUNS_IN_JOBS = 5_000;

    private Benchmark() {}

    static Report run(Workload workload, List<Query> queries, Method method, PrintWriter progress)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        try (Databases databases = load(workload, queries, method, progress)) {
            long reported = System.nanoTime();
            List<Measurement> measurements = new ArrayList<>();
            // Each round takes all queries in turn, so that the JIT compiler is done with one before another is timed.
            for (List<Query> batch : Lists.partition(
                    queries, method.rounds() == 1 ? RUNS_PER_READING : MAX_RUNS_IN_JOBS / method.rounds() + 1)) {
                List<Race> races = batch.stream()
                        .map(query -> new Race(databases, method, query, workload.tolerance()))
                        .toList();
                for (int round = 0; round < method.rounds(); round++) {
                    races.forEach(Race::runRound);
                }
                Map<String, Acceleration> jobs = Jobs.findAll(
                        databases.plain(),
                        races.stream().flatMap(race -> race.texts().stream()).toList());
                races.forEach(race -> measurements.add(race.measurement(jobs)));
                if (System.nanoTime() - reported > PROGRESS_NANOS) {
                    reported = System.nanoTime();
                    progress.println(measurements.size() + " of " + queries.size() + " done");
                }
            }
            progress.printf(Locale.ROOT, "The cache holds %.0f MB.%n", Reservations.usedBytes(databases.plain()) / 1e6);
            return new Report(measurements, Reservations.bytesPerRow(databases.plain()));
        }
    }

    /** Loads the tables that the queries name. */
    static Databases load(Workload workload, List<Query> queries, Method method, PrintWriter progress)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        List<Table> tables = workload.tables(words(queries.stream().map(Query::template))::contains);
        return load(tables, workload.constraints(tables), method, progress);
    }

    static Databases load(List<Table> tables, List<String> constraints, Method method, PrintWriter progress)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        long start = System.nanoTime();
        progress.println("Loading " + tables.size() + " tables into H2 and DuckDB...");
        Databases databases = Databases.load(tables, constraints, method);
        // Otherwise the first queries would pay for moving the loaded rows out of the young generation.
        System.gc();
        progress.printf(Locale.ROOT, "Loaded in %.1f s.%n", (System.nanoTime() - start) / 1e9);
        return databases;
    }

    /** In lower case. */
    static Set<String> words(Stream<String> texts) {
        return texts.flatMap(text -> Stream.of(text.toLowerCase(Locale.ROOT).split("\\W+")))
                .collect(Collectors.toSet());
    }
}
