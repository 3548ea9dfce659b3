package dev.biengine.shell.demo;

import dev.biengine.shell.cli.Progress;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Sql;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.AnswerComparison;
import dev.biengine.tools.answer.Tolerance;
import dev.biengine.tools.load.H2Loader;
import dev.biengine.tools.load.Table;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Generates sales, and runs a dashboard on them in plain H2 and then with a reservation. */
@Command(name = "demo", description = "Run a sales dashboard with the engine off and on.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Demo implements Callable<Integer> {
    private static final String RESERVE = "ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 1)";
    private static final String JOBS = """
            SELECT job_id, statement_type, total_bytes_processed AS bytes,
                   (bi_engine_statistics).bi_engine_mode AS bi_engine_mode,
                   (bi_engine_statistics).acceleration_mode AS acceleration_mode
            FROM INFORMATION_SCHEMA.JOBS
            WHERE statement_type = 'SELECT' AND state = 'DONE'
            ORDER BY creation_time DESC LIMIT 6""";
    private static final int REFRESHES = 9;
    private static final int LONG_ENOUGH_MILLIS = 1000;
    /** What a sale takes in an in-memory H2 database, with its index entry and room for the collector. */
    private static final long HEAP_BYTES_PER_SALE = 450;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--rows",
            description = "How many sales to generate (default: 3,000,000, or as many as the heap holds).")
    private int rows = (int) Math.min(3_000_000, rowsThatFit());

    @Override
    public Integer call() throws SQLException {
        if (rows < 1 || rows > rowsThatFit()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--rows must be from 1 to " + rowsThatFit() + ", which is what this heap holds (see -Xmx)");
        }
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:demo")) {
            heading(String.format(Locale.ROOT, "1. Generating %,d sales in an ordinary H2 database", rows));
            generate(connection);

            heading("2. The dashboard in plain H2");
            List<Run> runs = new ArrayList<>();
            for (Tile tile : Tile.DASHBOARD) {
                Run run = new Run(connection, tile);
                out().printf("   %-30s %10s%n", tile.title(), Figures.millis(run.plainMillis()));
                runs.add(run);
            }

            heading("3. One statement turns BI Engine on");
            out().print(RESERVE.indent(3));
            Sql.execute(connection, RESERVE);

            heading("4. The same queries again");
            for (int refresh = 0; refresh <= REFRESHES; refresh++) {
                for (Run run : runs) {
                    run.refresh();
                }
            }
            Answer jobs = Answer.of(connection, JOBS);
            compare(runs);

            heading("5. One of the answers: " + Tile.REGIONS.title().toLowerCase(Locale.ROOT));
            show(Tile.REGIONS.sql(), Answer.of(connection, Tile.REGIONS.sql()));

            heading("6. What INFORMATION_SCHEMA recorded of the last refresh");
            show(JOBS, jobs);
            out().flush();
            return runs.stream().allMatch(run -> run.same) ? 0 : 1;
        }
    }

    private void generate(Connection connection) throws SQLException {
        SalesSchema schema = new SalesSchema(rows);
        List<Table> tables = schema.tables();
        try (Progress progress = new Progress(spec.commandLine().getErr(), "  ", schema.totalRows())) {
            for (Table table : tables) {
                H2Loader.load(connection, table, progress::advance);
            }
        }
        out().println("   Indexing, so that plain H2 does its best...");
        for (Table table : tables) {
            H2Loader.index(connection, table);
        }
        Sql.execute(connection, "ANALYZE");
    }

    private void compare(List<Run> runs) {
        TextTable table = new TextTable(List.of("Tile", "Plain H2", "First run", "BI Engine", "Faster by", "Answer"));
        double plain = 0;
        double accelerated = 0;
        for (Run run : runs) {
            double median = run.accelerated.median(REFRESHES);
            table.addRow(List.of(
                    run.tile.title(),
                    Figures.millis(run.plainMillis()),
                    Figures.millis(run.accelerated.millis().get(0)),
                    Figures.millis(median),
                    Figures.ratio(run.plainMillis() / median),
                    run.same ? "same" : "DIFFERENT"));
            plain += run.plainMillis();
            accelerated += median;
        }
        out().print(table.toString().indent(3));
        out().printf(
                        "%n   A first run loads its columns into the cache. BI Engine is the median of %d more.%n",
                        REFRESHES);
        out().println(Ansi.AUTO.string(String.format(
                "   @|bold The whole dashboard: %s in plain H2, %s with BI Engine (%s).|@",
                Figures.millis(plain), Figures.millis(accelerated), Figures.ratio(plain / accelerated))));
    }

    private void show(String sql, Answer answer) {
        out().println(sql.indent(3));
        out().print(answer.toTable(Integer.MAX_VALUE).toString().indent(3));
    }

    private void heading(String text) {
        out().println(Ansi.AUTO.string("\n@|bold,cyan " + text + "|@"));
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }

    private static long rowsThatFit() {
        return Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_SALE;
    }

    /** A tile's answer and time before there was a reservation, and its runs since. */
    private static final class Run {
        private final Tile tile;
        private final Stopwatch plain;
        private final Stopwatch accelerated;
        private final Answer expected;
        private boolean same = true;

        Run(Connection connection, Tile tile) throws SQLException {
            this.tile = tile;
            this.plain = new Stopwatch(connection, tile.sql(), 0);
            this.accelerated = new Stopwatch(connection, tile.sql(), 0);
            this.expected = plain.run();
            // A short run would time the JIT compiler more than H2.
            for (int runs = 1; runs <= REFRESHES && runs * plainMillis() < LONG_ENOUGH_MILLIS; runs++) {
                plain.run();
            }
        }

        double plainMillis() {
            return plain.median(REFRESHES);
        }

        void refresh() throws SQLException {
            same &= AnswerComparison.difference(expected, accelerated.run(), Tolerance.EXACT, Optional::empty)
                    .isEmpty();
        }
    }
}
