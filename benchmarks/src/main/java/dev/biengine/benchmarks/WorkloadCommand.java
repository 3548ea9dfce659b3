package dev.biengine.benchmarks;

import dev.biengine.benchmarks.workload.App;
import dev.biengine.benchmarks.workload.Foodmart;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.benchmarks.workload.Saas;
import dev.biengine.benchmarks.workload.Star;
import dev.biengine.benchmarks.workload.Tpcds;
import dev.biengine.benchmarks.workload.Tpch;
import dev.biengine.benchmarks.workload.Trips;
import dev.biengine.benchmarks.workload.WebLog;
import dev.biengine.benchmarks.workload.Workload;
import dev.biengine.tools.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Times the queries of one workload. */
@Command(
        description = "Times this workload's queries in plain H2, BI Engine and DuckDB, and checks the answers.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class WorkloadCommand implements Callable<Integer> {
    enum Name {
        TPCH,
        TPCDS,
        STAR,
        WEBLOG,
        TRIPS,
        APP,
        JPQL,
        SAAS,
        FOODMART,
        DASHBOARDS
    }

    private final Name name;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Bench.Size size;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "N",
            description = "The numbers of the queries to run (default: all).")
    private Set<Integer> numbers = new HashSet<>();

    @Option(
            names = "--every",
            converter = Bench.Count.class,
            paramLabel = "N",
            description = "Run only every Nth query.")
    private int every = 1;

    @Option(names = "--containing", paramLabel = "TEXT", description = "Run only the queries that contain this text.")
    private String containing = "";

    @Option(
            names = "--runs",
            converter = Bench.Count.class,
            description = "Timed runs of each query (default: 7; foodmart: 1).")
    private @Nullable Integer runs;

    @Option(names = "--warm-ups", description = "Runs before the timed ones (default: 5; foodmart: 0).")
    private @Nullable Integer warmUps;

    @Option(names = "--mode", description = "AUTO, ALWAYS or REQUIRED (default: AUTO; foodmart: ALWAYS).")
    private Method.@Nullable Mode mode;

    @Option(names = "--skip-h2", description = "Leave out plain H2 and its indexes, and check answers against DuckDB.")
    private boolean skipH2;

    @Option(
            names = "--time-limit",
            converter = Bench.Count.class,
            paramLabel = "SECONDS",
            description = "Give up on a run after this long (default: 30).")
    private int limitSeconds = 30;

    @Option(
            names = "--place",
            description = "Where H2 is: MEMORY (default), FILE, or TCP for memory behind its server.")
    private Method.Place place = Method.Place.MEMORY;

    @Option(
            names = "--clients",
            converter = Bench.Count.class,
            description = "For dashboards: how many run at once (default: 16).")
    private int clients = 16;

    @Option(names = "--memory", description = "Also print the cached bytes per row of each column.")
    private boolean memory;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the ratios to DuckDB, as SVG.")
    private @Nullable Path chart;

    @Option(
            names = "--query-folder",
            paramLabel = "FOLDER",
            description = "For tpcds: the queries, as 01.sql to 99.sql.")
    private @Nullable Path queryFolder;

    WorkloadCommand(Name name) {
        this.name = name;
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException, ExecutionException {
        Method method = method();
        Workload workload = workload();
        List<Query> queries = chosenOf(name == Name.JPQL ? Query.readAll("app.jpql") : workload.queries());
        PrintWriter out = spec.commandLine().getOut();
        if (name == Name.DASHBOARDS) {
            try (Databases databases = Databases.load(workload.tables(table -> true), List.of(), method)) {
                out.println(new Dashboards(databases, method, queries, clients).measure());
                printMemory(out, Reservations.bytesPerRow(databases.plain()));
            }
            return 0;
        }
        PrintWriter progress = spec.commandLine().getErr();
        Report report = name == Name.JPQL
                ? JpqlBenchmark.run(workload, queries, method, progress)
                : Benchmark.run(workload, queries, method, progress);
        String title = name == Name.FOODMART ? name.toString() : name + " at scale " + size.scale;
        if (chart != null) {
            Files.writeString(chart, Chart.svg(title, report.measurements()));
        }
        out.printf("%n%s: %s%n%n", title, method.description());
        report.print(out);
        printMemory(out, report.memory());
        return report.faults().isEmpty() ? 0 : 1;
    }

    private void printMemory(PrintWriter out, TextTable columns) {
        if (memory) {
            out.printf("%n%s%n", columns);
        }
    }

    private Method method() {
        // FoodMart is thousands of different texts, so each is timed the first time it is seen.
        boolean once = name == Name.FOODMART;
        require(warmUps == null || warmUps >= 0, "--warm-ups cannot be negative");
        return new Method(
                Objects.requireNonNullElse(warmUps, once ? 0 : 5),
                Objects.requireNonNullElse(runs, once ? 1 : 7),
                skipH2,
                limitSeconds,
                Objects.requireNonNullElse(mode, once ? Method.Mode.ALWAYS : Method.Mode.AUTO),
                size.reservationGb,
                place);
    }

    private Workload workload() {
        return switch (name) {
            case TPCH -> new Tpch(size.scale);
            case STAR, DASHBOARDS -> new Star(size.scale);
            case WEBLOG -> new WebLog(size.scale);
            case TRIPS -> new Trips(size.scale);
            case APP, JPQL -> new App(size.scale);
            case SAAS -> new Saas(size.scale);
            case FOODMART -> new Foodmart();
            case TPCDS -> {
                require(
                        queryFolder != null && Files.isDirectory(queryFolder),
                        "tpcds needs --query-folder, a folder that holds its queries");
                yield new Tpcds(size.scale, Objects.requireNonNull(queryFolder));
            }
        };
    }

    private List<Query> chosenOf(List<Query> all) {
        numbers.forEach(number ->
                require(all.stream().anyMatch(query -> query.number() == number), "There is no query " + number));
        List<Query> queries = all.stream()
                .filter(query -> (numbers.isEmpty() || numbers.contains(query.number()))
                        && query.number() % every == 0
                        && query.template().contains(containing))
                .toList();
        require(!queries.isEmpty(), "There are no queries to run");
        return queries;
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
