package dev.biengine.benchmarks;

import dev.biengine.benchmarks.workload.FunctionCatalogue;
import dev.biengine.benchmarks.workload.FunctionCatalogue.Expression;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@link FunctionBenchmark}. */
@Command(
        name = "functions",
        description = "Times each scalar function, operator and cast of H2's reference.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FunctionsCommand implements Callable<Integer> {
    private static final int LIMIT_SECONDS = 60;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Bench.Size size;

    @Option(
            names = "--matching",
            paramLabel = "REGEX",
            description = "Run only the expressions in whose text or topic this is found.")
    private Pattern matching = Pattern.compile("");

    @Option(
            names = "--runs",
            converter = Bench.Count.class,
            description = "Timed runs of each expression (default: 3).")
    private int runs = 3;

    @Option(
            names = "--warm-ups",
            converter = Bench.Count.class,
            description = "Runs before the timed ones (default: 2).")
    private int warmUps = 2;

    @Option(names = "--mode", description = "AUTO (default), ALWAYS or REQUIRED.")
    private Method.Mode mode = Method.Mode.AUTO;

    @Option(names = "--skip-h2", description = "Time plain H2 only where DuckDB lacks the function.")
    private boolean skipH2;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException, ExecutionException {
        List<Expression> expressions = FunctionCatalogue.read().expressions().stream()
                .filter(each -> matching.matcher(each.sql()).find()
                        || matching.matcher(each.topic()).find())
                .toList();
        if (expressions.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "No expression or topic matches " + matching);
        }
        Method method = new Method(warmUps, runs, skipH2, LIMIT_SECONDS, mode, size.reservationGb, Method.Place.MEMORY);
        FunctionReport report = FunctionBenchmark.run(
                size.scale, expressions, method, spec.commandLine().getErr());
        PrintWriter out = spec.commandLine().getOut();
        out.printf("%nFUNCTIONS at scale %s: %s%n%n", size.scale, method.description());
        report.print(out);
        return report.faults().isEmpty() ? 0 : 1;
    }
}
