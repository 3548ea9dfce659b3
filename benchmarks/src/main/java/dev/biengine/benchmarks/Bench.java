package dev.biengine.benchmarks;

import dev.biengine.benchmarks.kernels.Kernels;
import dev.biengine.benchmarks.live.Growth;
import dev.biengine.benchmarks.live.LiveBenchmark;
import dev.biengine.benchmarks.load.LoadBenchmark;
import dev.biengine.benchmarks.restart.RestartBenchmark;
import dev.biengine.benchmarks.reuse.ReuseBenchmark;
import dev.biengine.benchmarks.workload.Foodmart;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.benchmarks.workload.Star;
import dev.biengine.benchmarks.workload.Tpcds;
import dev.biengine.benchmarks.workload.Tpch;
import dev.biengine.benchmarks.workload.Trips;
import dev.biengine.benchmarks.workload.WebLog;
import dev.biengine.benchmarks.workload.Workload;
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
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code bi-engine bench}. */
@Command(
        name = "bi-engine bench",
        description = "Times a workload in plain H2, BI Engine and DuckDB, and checks the answers.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Bench implements Callable<Integer> {
    enum Name {
        TPCH,
        TPCDS,
        STAR,
        WEBLOG,
        TRIPS,
        FOODMART,
        DASHBOARDS,
        KERNELS,
        LIVE,
        GROWTH,
        REUSE,
        RESTART,
        LOAD,
        APPEND
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "WORKLOAD", description = "One of: ${COMPLETION-CANDIDATES}.")
    private Name name;

    @Option(names = "--scale", description = "The scale factor (default: 1).")
    private double scale = 1;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "N",
            description = "The numbers of the queries to run (default: all).")
    private Set<Integer> numbers = new HashSet<>();

    @Option(names = "--every", paramLabel = "N", description = "Run only every Nth query.")
    private int every = 1;

    @Option(names = "--containing", paramLabel = "TEXT", description = "Run only the queries that contain this text.")
    private String containing = "";

    @Option(names = "--runs", description = "Timed runs of each query (default: 7; foodmart: 1).")
    private @Nullable Integer runs;

    @Option(names = "--warm-ups", description = "Runs before the timed ones (default: 5; foodmart: 0).")
    private @Nullable Integer warmUps;

    @Option(names = "--mode", description = "AUTO, ALWAYS or REQUIRED (default: AUTO; foodmart: ALWAYS).")
    private Method.@Nullable Mode mode;

    @Option(names = "--skip-h2", description = "Leave out plain H2 and its indexes, and check answers against DuckDB.")
    private boolean skipH2;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "Give up on a run after this long (default: 30).")
    private int limitSeconds = 30;

    @Option(names = "--size-gb", description = "The reservation (default: 4).")
    private double sizeGb = 4;

    @Option(
            names = "--place",
            description = "Where H2 is: MEMORY (default), FILE, or TCP for memory behind its server.")
    private Method.Place place = Method.Place.MEMORY;

    @Option(names = "--clients", description = "For dashboards: how many run at once (default: 16).")
    private int clients = 16;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the ratios to DuckDB, as SVG.")
    private @Nullable Path chart;

    @Option(
            names = "--query-folder",
            paramLabel = "FOLDER",
            description = "For tpcds: the queries, as 01.sql to 99.sql.")
    private @Nullable Path queryFolder;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.setProperty("h2.bindAddress", "localhost");
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException, ExecutionException, RunnerException {
        // FoodMart is thousands of different texts, so each is timed the first time it is seen.
        boolean once = name == Name.FOODMART;
        Method method = new Method(
                Objects.requireNonNullElse(warmUps, once ? 0 : 5),
                Objects.requireNonNullElse(runs, once ? 1 : 7),
                skipH2,
                limitSeconds,
                Objects.requireNonNullElse(mode, once ? Method.Mode.ALWAYS : Method.Mode.AUTO),
                sizeGb,
                place);
        require(
                scale > 0 && every > 0 && method.runs() > 0 && limitSeconds > 0 && clients > 0,
                "--scale, --every, --runs, --clients and --time-limit must be above 0");
        require(method.warmUps() >= 0, "--warm-ups cannot be negative");
        PrintWriter out = spec.commandLine().getOut();
        if (name == Name.KERNELS) {
            out.println(Kernels.compare());
            return 0;
        }
        if (name == Name.GROWTH) {
            out.println(new Growth(scale, sizeGb).measure());
            return 0;
        }
        if (name == Name.LOAD || name == Name.APPEND) {
            new LoadBenchmark(scale, Objects.requireNonNullElse(runs, 1), name == Name.APPEND).run(out);
            return 0;
        }
        if (name == Name.REUSE) {
            new ReuseBenchmark(scale, Objects.requireNonNullElse(runs, 31), sizeGb).run(out);
            return 0;
        }
        if (name == Name.RESTART) {
            new RestartBenchmark(scale, method.runs(), sizeGb).run(out);
            return 0;
        }
        if (name == Name.LIVE) {
            new LiveBenchmark(scale, method.warmUps(), method.runs(), sizeGb).run(out);
            return 0;
        }
        Workload workload = workload();
        List<Query> all = workload.queries();
        numbers.forEach(number ->
                require(all.stream().anyMatch(query -> query.number() == number), "There is no query " + number));
        List<Query> queries = all.stream()
                .filter(query -> (numbers.isEmpty() || numbers.contains(query.number()))
                        && query.number() % every == 0
                        && query.template().contains(containing))
                .toList();
        require(!queries.isEmpty(), "There are no queries to run");

        if (name == Name.DASHBOARDS) {
            try (Databases databases = Databases.load(workload.tables(table -> true), method)) {
                out.println(new Dashboards(databases, method, queries, clients).measure());
            }
            return 0;
        }
        Report report =
                Benchmark.run(workload, queries, method, spec.commandLine().getErr());
        if (chart != null) {
            Files.writeString(chart, Chart.svg(name + " at scale " + scale, report.measurements()));
        }
        out.printf(
                "%n%s: medians of %d runs after %d warm-ups, %s mode, %d threads, Java %s on %s%n%n",
                once ? name : name + " at scale " + scale,
                method.runs(),
                method.warmUps(),
                method.mode(),
                Method.threads(),
                Runtime.version().feature(),
                System.getProperty("os.arch"));
        report.print(out);
        return report.faults().isEmpty() ? 0 : 1;
    }

    private Workload workload() {
        return switch (name) {
            case TPCH -> new Tpch(scale);
            case STAR, DASHBOARDS -> new Star(scale);
            case WEBLOG -> new WebLog(scale);
            case TRIPS -> new Trips(scale);
            case FOODMART -> new Foodmart();
            case KERNELS, LIVE, GROWTH, REUSE, RESTART, LOAD, APPEND ->
                throw new IllegalStateException(name + " has no list of queries");
            case TPCDS -> {
                require(
                        queryFolder != null && Files.isDirectory(queryFolder),
                        "tpcds needs --query-folder, a folder that holds its queries");
                yield new Tpcds(scale, Objects.requireNonNull(queryFolder));
            }
        };
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
