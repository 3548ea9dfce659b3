package dev.biengine.benchmarks.live;

import com.google.common.math.Quantiles;
import dev.biengine.tools.Figures;
import dev.biengine.tools.TextTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;

/** Times the statements that stay with H2, in batches with random keys, the two databases taking turns. */
final class Overhead {
    private static final int BATCH = 2_000;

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
    private final int warmUps;
    private final int runs;

    Overhead(Shop shop, int warmUps, int runs) {
        this.shop = shop;
        this.warmUps = warmUps;
        this.runs = runs;
    }

    TextTable measure(double sizeGb) throws SQLException {
        TextTable table = new TextTable(List.of("1,000 times", "Stock H2", "No reservation", "With one"));
        for (Operation operation : OPERATIONS) {
            double[] stock = new double[2 * runs];
            double[][] ratios = new double[2][runs];
            for (int run = -warmUps; run < runs; run++) {
                for (int reserved = 0; reserved < 2; reserved++) {
                    shop.reserve(reserved * sizeGb);
                    long seed = 2L * run + reserved;
                    double inStock = millis(shop.stock(), operation, seed);
                    double inPlugin = millis(shop.plugin(), operation, seed);
                    if (run >= 0) {
                        stock[2 * run + reserved] = inStock;
                        ratios[reserved][run] = inPlugin / inStock;
                    }
                }
            }
            table.addRow(List.of(
                    operation.name(),
                    Figures.millis(Quantiles.median().compute(stock) * 1000 / BATCH),
                    Figures.ratio(Quantiles.median().compute(ratios[0])),
                    Figures.ratio(Quantiles.median().compute(ratios[1]))));
        }
        return table;
    }

    private double millis(Connection connection, Operation operation, long seed) throws SQLException {
        Random random = new Random(seed);
        try (PreparedStatement prepared = connection.prepareStatement(operation.sql());
                Statement plain = connection.createStatement()) {
            int parameters = prepared.getParameterMetaData().getParameterCount();
            long start = System.nanoTime();
            for (int i = 0; i < BATCH; i++) {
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
