package dev.biengine.benchmarks;

import dev.biengine.benchmarks.idle.IdleBenchmark;
import dev.biengine.benchmarks.kernels.Kernels;
import dev.biengine.benchmarks.live.Growth;
import dev.biengine.benchmarks.live.LiveBenchmark;
import dev.biengine.benchmarks.load.LoadBenchmark;
import dev.biengine.benchmarks.restart.RestartBenchmark;
import dev.biengine.benchmarks.reuse.ReuseBenchmark;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The command line of {@code bi-engine bench}. */
@Command(name = "bi-engine bench", description = "Times BI Engine beside plain H2 and DuckDB.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Bench {
    private static final String RUNS = "How often to time each step (default: ${DEFAULT-VALUE}).";

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    /** How much data there is, and how much of it may be cached. */
    static final class Size {
        @Option(names = "--scale", converter = Positive.class, description = "The scale factor (default: 1).")
        double scale = 1;

        @Option(
                names = "--size-gb",
                converter = Positive.class,
                paramLabel = "GB",
                description = "The reservation (default: 4).")
        double reservationGb = 4;
    }

    static final class Positive implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            double number = Double.parseDouble(text);
            if (!(number > 0)) {
                throw new TypeConversionException("it must be above 0");
            }
            return number;
        }
    }

    static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            new Positive().convert(text);
            return Integer.valueOf(text);
        }
    }

    public static void main(String[] arguments) {
        System.setProperty("h2.bindAddress", "localhost");
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Bench()).addSubcommand(new FunctionsCommand());
        for (WorkloadCommand.Name name : WorkloadCommand.Name.values()) {
            line.addSubcommand(name.name().toLowerCase(Locale.ROOT), new WorkloadCommand(name));
        }
        return line.setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Command(description = "Times the innermost loops, with SIMD and without.")
    void kernels() throws RunnerException {
        out().println(Kernels.compare());
    }

    @Command(description = "Times look-ups, writes, reports between writes, and cancels, beside the stock H2 jar.")
    void live(
            @Mixin Size size,
            @Option(names = "--runs", defaultValue = "7", converter = Count.class, paramLabel = "N", description = RUNS)
                    int runs)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        new LiveBenchmark(size.scale, runs, size.reservationGb).run(out());
    }

    @Command(description = "Times the first load of file databases of three sizes.")
    void growth(@Mixin Size size) throws IOException, SQLException {
        out().println(new Growth(size.scale, size.reservationGb).measure());
    }

    @Command(description = "Times materialized views and the result cache, and measures pruning.")
    void reuse(
            @Mixin Size size,
            @Option(
                            names = "--runs",
                            defaultValue = "31",
                            converter = Count.class,
                            paramLabel = "N",
                            description = RUNS)
                    int runs)
            throws SQLException {
        new ReuseBenchmark(size.scale, runs, size.reservationGb).run(out());
    }

    @Command(description = "Times opening a file of 5 GB, and how soon its cache is warm.")
    void restart(
            @Mixin Size size,
            @Option(names = "--runs", defaultValue = "7", converter = Count.class, paramLabel = "N", description = RUNS)
                    int runs)
            throws IOException, SQLException, InterruptedException {
        new RestartBenchmark(size.scale, runs, size.reservationGb).run(out());
    }

    @Command(description = "Measures the threads and the processor time of 200 idle databases.")
    void idle(
            @Option(
                            names = "--seconds",
                            defaultValue = "20",
                            converter = Count.class,
                            paramLabel = "N",
                            description = "How long to wait, and then to measure (default: ${DEFAULT-VALUE}).")
                    int seconds)
            throws IOException, InterruptedException {
        new IdleBenchmark(200, Duration.ofSeconds(seconds)).run(out());
    }

    @Command(description = "Times `bi-engine load` beside H2's CSVREAD.")
    void load(
            @Option(
                            names = "--gigabytes",
                            defaultValue = "1",
                            converter = Positive.class,
                            paramLabel = "GB",
                            description = "The size of the file (default: 1).")
                    double gigabytes,
            @Option(names = "--runs", defaultValue = "1", converter = Count.class, paramLabel = "N", description = RUNS)
                    int runs,
            @Option(names = "--append", description = "Load into a table that exists.") boolean appends)
            throws IOException, SQLException, InterruptedException {
        new LoadBenchmark(gigabytes, runs, appends).run(out());
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
