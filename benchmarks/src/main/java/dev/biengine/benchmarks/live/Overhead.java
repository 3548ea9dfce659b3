package dev.biengine.benchmarks.live;

import com.google.common.math.Quantiles;
import dev.biengine.tools.Figures;
import dev.biengine.tools.TextTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Times the statements that stay with H2, in batches with random keys, the two databases taking turns. */
final class Overhead {
    /** Short turns put both databases in the same noise. */
    private static final double TURN_MILLIS = 2;

    private static final int TURNS_PER_RUN = 15;
    private static final int TRIAL_BATCH = 200;
    private static final int WARM_UPS = 5;

    /** Each {@code ?} stands for the same key. */
    private record Operation(String name, String sql, boolean byCustomer, boolean prepared) {}

    private static final String LOOK_UP = "SELECT * FROM sale WHERE id = ?";
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("Key look-up", LOOK_UP, false, true),
            new Operation("Key look-up, new text", LOOK_UP, false, false),
            new Operation(
                    "Key look-up with a join",
                    "SELECT name, amount FROM sale s JOIN customer c ON c.id = s.customer WHERE s.id = ?",
                    false,
                    true),
            new Operation("10 rows by an index", "SELECT * FROM sale WHERE customer = ?", true, true),
            new Operation(
                    "Range of 20 keys", "SELECT SUM(amount) FROM sale WHERE id BETWEEN ? AND ? + 19", false, true),
            new Operation(
                    "Index range of 30 rows",
                    "SELECT SUM(amount) FROM sale WHERE customer BETWEEN ? AND ? + 2",
                    true,
                    true),
            new Operation("Insert", "INSERT INTO visit(customer) VALUES (?)", true, true),
            new Operation("Update", "UPDATE sale SET amount = amount + 1 WHERE id = ?", false, true));

    private final Shop shop;

    private final int runs;
    private long seed;

    Overhead(Shop shop, int runs) {
        this.shop = shop;

        this.runs = runs;
    }

    TextTable measure(double sizeGb) throws SQLException {
        // The JIT compiler sees all operations before any is timed.
        for (int run = 0; run < Math.min(runs, WARM_UPS); run++) {
            for (Operation operation : OPERATIONS) {
                measure(operation, sizeGb, 1);
            }
        }
        TextTable table = new TextTable(List.of("1,000 times", "Stock H2", "No reservation", "With one"));
        for (Operation operation : OPERATIONS) {
            table.addRow(measure(operation, sizeGb, runs));
        }
        return table;
    }

    private List<String> measure(Operation operation, double sizeGb, int runCount) throws SQLException {
        millis(shop.plugin(), operation, TRIAL_BATCH);
        int batch = (int) Math.ceil(TRIAL_BATCH * TURN_MILLIS / millis(shop.stock(), operation, TRIAL_BATCH));
        List<Double> stock = new ArrayList<>();
        List<List<Double>> ratios = List.of(new ArrayList<>(), new ArrayList<>());
        for (int run = 0; run < 2 * runCount; run++) {
            shop.reserve(run % 2 * sizeGb);
            for (int turn = 0; turn < TURNS_PER_RUN; turn++) {
                seed++;
                double first = millis(turn % 2 == 0 ? shop.stock() : shop.plugin(), operation, batch);
                double second = millis(turn % 2 == 0 ? shop.plugin() : shop.stock(), operation, batch);
                stock.add(turn % 2 == 0 ? first : second);
                ratios.get(run % 2).add(turn % 2 == 0 ? second / first : first / second);
            }
        }
        return List.of(
                operation.name(),
                Figures.millis(Quantiles.median().compute(stock) * 1000 / batch),
                Figures.ratio(Quantiles.median().compute(ratios.get(0))),
                Figures.ratio(Quantiles.median().compute(ratios.get(1))));
    }

    private double millis(Connection connection, Operation operation, int batch) throws SQLException {
        Random random = new Random(seed);
        try (PreparedStatement prepared = connection.prepareStatement(operation.sql());
                Statement plain = connection.createStatement()) {
            int parameters = prepared.getParameterMetaData().getParameterCount();
            long start = System.nanoTime();
            for (int i = 0; i < batch; i++) {
                int key = random.nextInt(operation.byCustomer() ? shop.customers() : shop.sales());
                if (operation.prepared()) {
                    for (int parameter = 1; parameter <= parameters; parameter++) {
                        prepared.setInt(parameter, key);
                    }
                    readAll(prepared, prepared.execute());
                } else {
                    readAll(plain, plain.execute(operation.sql().replace("?", Integer.toString(key))));
                }
            }
            return (System.nanoTime() - start) / 1e6;
        }
    }

    private static void readAll(Statement statement, boolean hasRows) throws SQLException {
        if (hasRows) {
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    rows.getObject(1);
                }
            }
        }
    }
}
