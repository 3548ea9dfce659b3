package dev.biengine.benchmarks.kernels;

import dev.biengine.accelerator.aggregate.LongSum;
import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Comparison;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Slots;
import dev.biengine.accelerator.expression.Supplied;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.memory.Scratch;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import dev.biengine.tools.Figures;
import dev.biengine.tools.TextTable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The time for one row in each hot kernel, with the JIT's SIMD instructions and without. */
@State(Scope.Thread)
@OperationsPerInvocation(Kernels.ROWS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class Kernels {
    static final int ROWS = 1024;

    private static final int VALUES = 30_000;

    private final Column column =
            Column.ofNumbers(new SplittableRandom(1).longs(ROWS, 0, VALUES).toArray());
    private final Chunk chunk = encode(column);
    private final Match tenth = new Match.Range(0, VALUES / 10);
    private final Match members = new Match.Members(
                    0,
                    VALUES,
                    new SplittableRandom(2).longs(VALUES / Long.SIZE + 1).toArray())
            .withFlags(newMemory());
    private final Expression input = new Supplied(column.domain());
    private final Expression sumOfTwo = Arithmetic.add(input, input);
    private final Expression less = Comparison.less(input, input);
    private final Frame frame = new Frame(new Slots(), ROWS, newMemory());
    private final Vector vector = new Vector(ROWS);
    private final int[] rows = new int[ROWS];

    /** Runs them all twice. */
    public static TextTable compare() throws RunnerException {
        TextTable table = new TextTable(List.of("Nanoseconds a row", "Default", "-XX:-UseSuperWord", "Gain"));
        Map<String, Double> scalar = run("-XX:-UseSuperWord");
        run("-XX:+UseSuperWord").forEach((name, nanos) -> {
            double without = Objects.requireNonNull(scalar.get(name));
            table.addRow(
                    List.of(name, "%.2f".formatted(nanos), "%.2f".formatted(without), Figures.ratio(without / nanos)));
        });
        return table;
    }

    @Benchmark
    public int filterByRange() {
        return chunk.select(tenth, 0, ROWS, rows, 0);
    }

    @Benchmark
    public int filterByMembers() {
        return chunk.select(members, 0, ROWS, rows, 0);
    }

    @Benchmark
    public Vector decode() {
        chunk.read(0, ROWS, vector);
        return vector;
    }

    @Benchmark
    public long sum() {
        return LongSum.sum(column.values(), ROWS);
    }

    @Benchmark
    public Vector add() {
        return evaluate(sumOfTwo);
    }

    @Benchmark
    public Vector compareColumns() {
        return evaluate(less);
    }

    private Vector evaluate(Expression expression) {
        frame.start(0, ROWS);
        frame.supply(input).setNoNulls();
        return frame.get(expression);
    }

    private static Map<String, Double> run(String flag) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(Kernels.class.getName())
                .jvmArgs(flag)
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true)
                .build();
        Map<String, Double> nanos = new TreeMap<>();
        new Runner(options)
                .run()
                .forEach(result -> nanos.put(
                        result.getPrimaryResult().getLabel(),
                        result.getPrimaryResult().getStatistics().getPercentile(50)));
        return nanos;
    }

    private static Chunk encode(Column column) {
        Longs longs = new Longs();
        longs.extend(ROWS);
        System.arraycopy(column.values(), 0, longs.values(), 0, ROWS);
        return Chunk.encode(longs, 0, ROWS, new Scratch());
    }

    private static QueryMemory newMemory() {
        return new StatementContext(Settings.fromSystemProperties(), MemoryGovernor.shared(), Cancellation.NEVER)
                .newStage();
    }
}
