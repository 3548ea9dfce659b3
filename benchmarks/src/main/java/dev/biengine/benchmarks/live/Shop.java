package dev.biengine.benchmarks.live;

import dev.biengine.benchmarks.Reservations;
import dev.biengine.tools.Sql;
import dev.biengine.tools.StockH2;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** The same customers and sales in stock H2 and in H2 with the plugin. */
record Shop(Connection stock, Connection plugin, int sales) implements AutoCloseable {
    private static final int SALES_PER_CUSTOMER = 10;

    /** {@code url} is completed with a name for each database. */
    static Shop create(String url, int sales) throws SQLException {
        Shop shop = new Shop(
                StockH2.connect(url + "stock", new Properties()), DriverManager.getConnection(url + "plugin"), sales);
        shop.fill(shop.stock);
        shop.fill(shop.plugin);
        return shop;
    }

    int customers() {
        return sales / SALES_PER_CUSTOMER;
    }

    /** Size 0 empties the cache. */
    void reserve(double sizeGb) throws SQLException {
        Reservations.resize(plugin, sizeGb);
    }

    private void fill(Connection connection) throws SQLException {
        Sql.execute(connection, """
                CREATE TABLE customer(id INT PRIMARY KEY, name VARCHAR(20))
                    AS SELECT x, 'customer ' || x FROM SYSTEM_RANGE(0, %1$d - 1);
                CREATE TABLE sale(id INT PRIMARY KEY, customer INT, store INT, amount DECIMAL(9, 2))
                    AS SELECT x, MOD(x * 7919, %1$d), MOD(x * 31, 50), MOD(x * 37, 9000) / 100.0 FROM SYSTEM_RANGE(0, %2$d - 1);
                CREATE INDEX ON sale(customer);
                CREATE TABLE visit(id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, customer INT);
                ANALYZE""".formatted(customers(), sales));
    }

    @Override
    public void close() throws SQLException {
        stock.close();
        plugin.close();
    }
}
