package dev.biengine.benchmarks.load;

import com.google.common.math.Quantiles;
import dev.biengine.benchmarks.NewJvm;
import dev.biengine.benchmarks.TemporaryFolder;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Sql;
import dev.biengine.tools.StockH2;
import dev.biengine.tools.answer.Answer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Loads one CSV file into a file database, with {@code load} and with the stock jar's CSVREAD. Each is a process with a
 * small heap, timed from start to exit. CSVREAD is told the types and has its fastest form, which keeps no result.
 *
 * @param appends whether the table exists beforehand
 */
public record LoadBenchmark(double gigabytes, int runs, boolean appends) {
    private static final String HEAP = "-Xmx256m";
    private static final String TABLE = """
            CREATE TABLE orders(id BIGINT, customer BIGINT, placed TIMESTAMP, shipped DATE, country VARCHAR,
                quantity BIGINT, price NUMERIC(38, 2), paid BOOLEAN, email VARCHAR, remark VARCHAR)""";
    private static final String CHECK = """
            SELECT COUNT(*), SUM(id), SUM(customer), MAX(placed), MIN(shipped), MAX(country), SUM(quantity * price),
                SUM(CAST(paid AS INT)), MAX(email), SUM(LENGTH(remark)) FROM orders""";
    private static final List<String> COUNTRIES = List.of("Brazil", "France", "India", "Japan", "Kenya", "Norway");
    private static final List<String> WORDS =
            List.of("leave", "parcel", "with", "neighbour", "fragile,", "call", "before", "delivery", "gift", "wrap");

    public void run(PrintWriter out) throws IOException, SQLException, InterruptedException {
        try (TemporaryFolder folder = TemporaryFolder.create()) {
            Path csv = folder.resolve("orders.csv");
            Path database = folder.resolve("shop");
            Path file = folder.resolve("shop.mv.db");
            long rows = generate(csv);
            out.printf(Locale.ROOT, "%,d MB, %s, %s%n", Files.size(csv) / 1_000_000, Figures.rows(rows), HEAP);
            String read = "SELECT * FROM CSVREAD('" + csv.toString().replace("'", "''") + "')";
            String h2Jar = Path.of(URI.create(org.h2.Driver.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toString()))
                    .toString();
            List<List<String>> commands = List.of(
                    List.of(
                            HEAP,
                            "-jar",
                            System.getProperty("bi-engine.jar"),
                            "load",
                            database.toString(),
                            "orders",
                            csv.toString()),
                    List.of(
                            HEAP,
                            "-cp",
                            h2Jar,
                            "org.h2.tools.Shell",
                            "-url",
                            url(database),
                            "-user",
                            "sa",
                            "-password",
                            "",
                            "-sql",
                            appends ? "INSERT INTO orders DIRECT " + read : TABLE + " AS " + read));
            double[][] millis = new double[commands.size()][runs];
            Set<String> contents = new HashSet<>();
            for (int run = 0; run < runs; run++) {
                for (int command = 0; command < commands.size(); command++) {
                    millis[command][run] = time(commands.get(command), database);
                    out.printf(
                            Locale.ROOT,
                            "%-8s %12s, a file of %,d MB%n",
                            command == 0 ? "load" : "CSVREAD",
                            Figures.millis(millis[command][run]),
                            Files.size(file) / 1_000_000);
                    out.flush();
                    contents.add(contents(database));
                    Files.delete(file);
                }
            }
            if (contents.size() != 1) {
                throw new IllegalStateException("The tables differ: " + contents);
            }
            out.println("CSVREAD's time over load's: "
                    + Figures.ratio(Quantiles.median().compute(millis[1])
                            / Quantiles.median().compute(millis[0])));
        }
    }

    private long generate(Path csv) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        long rows = 0;
        try (Writer writer = Files.newBufferedWriter(csv)) {
            writer.write("id,customer,placed,shipped,country,quantity,price,paid,email,remark\n");
            for (long bytes = 0; bytes < gigabytes * 1e9; ) {
                // Never on a whole minute, for which the seconds would not be printed.
                LocalDateTime placed = LocalDate.of(2024, 1, 1)
                        .atStartOfDay()
                        .plusMinutes(random.nextInt(1_000_000))
                        .plusSeconds(random.nextInt(1, 60));
                int customer = random.nextInt(1_000_000);
                String remark = random.ints(random.nextInt(2, 14), 0, WORDS.size())
                        .mapToObj(WORDS::get)
                        .collect(Collectors.joining(" "));
                String line = ++rows + "," + customer + "," + placed + ","
                        + placed.toLocalDate().plusDays(random.nextInt(9)) + ","
                        + COUNTRIES.get(random.nextInt(COUNTRIES.size())) + "," + random.nextInt(1, 50) + ","
                        + BigDecimal.valueOf(random.nextInt(100_000), 2) + "," + random.nextBoolean()
                        + ",customer" + customer + "@example.com,\"" + remark + "\"\n";
                writer.write(line);
                bytes += line.length();
            }
        }
        return rows;
    }

    private double time(List<String> arguments, Path database) throws IOException, SQLException, InterruptedException {
        if (appends) {
            try (Connection connection = connect(database)) {
                Sql.execute(connection, TABLE);
            }
        }
        long start = System.nanoTime();
        String output = NewJvm.run(arguments);
        // H2's shell ends with 0 after an error.
        if (output.contains("Error:")) {
            throw new IllegalStateException(output);
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static String contents(Path database) throws SQLException {
        try (Connection connection = connect(database)) {
            return Answer.of(connection, CHECK).toTable(1).toString();
        }
    }

    private static Connection connect(Path database) throws SQLException {
        return StockH2.connect(url(database) + ";USER=sa", new Properties());
    }

    private static String url(Path database) {
        return "jdbc:h2:" + database;
    }
}
