package dev.biengine.benchmarks.workload;

import dev.biengine.tools.answer.Tolerance;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A shop's year, in the tables that Hibernate makes for the entities in {@code dev.biengine.benchmarks.entity}. */
public record App(double scale) implements Workload {
    private static final Map<String, String> UNIQUE_COLUMNS =
            Map.of("CUSTOMER", "EMAIL", "PRODUCT", "SKU", "PURCHASE", "REFERENCE");

    @Override
    public List<Query> queries() throws IOException {
        return Query.readAll("app.sql");
    }

    @Override
    public Tolerance tolerance() {
        return Tolerance.FLOATING_AGGREGATES;
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        AppRows rows = new AppRows(scale);
        return Generated.only(
                wanted,
                Generated.table("EVENT", """
                        ID UUID; CUSTOMER_ID UUID; VISIT UUID; KIND ENUM('CART', 'CHECKOUT', 'PAY', 'SEARCH', 'VIEW');
                        OCCURRED_AT TIMESTAMP(6) WITH TIME ZONE; URL VARCHAR(255); DWELL NUMERIC(21, 0);
                        LOAD_SECONDS FLOAT(53) NOT NULL; BYTES INTEGER NOT NULL; PROPERTIES JSON""", List.of("CUSTOMER_ID"), rows.events, rows::event),
                Generated.table(
                        "PURCHASE", """
                        ID UUID; REFERENCE VARCHAR(255); CUSTOMER_ID UUID; WAREHOUSE_ID UUID;
                        STATUS ENUM('CANCELLED', 'DELIVERED', 'PLACED', 'RETURNED', 'SHIPPED'); CURRENCY VARCHAR(255);
                        TOTAL NUMERIC(38, 2); TAX NUMERIC(19, 4); PLACED_AT TIMESTAMP(6) WITH TIME ZONE;
                        SHIPPED_AT TIMESTAMP(6) WITH TIME ZONE; PAID_AT TIMESTAMP(6) WITH TIME ZONE; DUE_ON DATE;
                        LATITUDE FLOAT(53) NOT NULL; LONGITUDE FLOAT(53) NOT NULL; RISK FLOAT(53) NOT NULL;
                        NOTE VARCHAR(255)""", List.of("CUSTOMER_ID", "WAREHOUSE_ID"), rows.purchases, rows::purchase),
                Generated.table(
                        "PURCHASE_LINE", """
                        ID UUID; PURCHASE_ID UUID; PRODUCT_ID UUID; QUANTITY INTEGER NOT NULL; UNIT_PRICE NUMERIC(38, 2);
                        DISCOUNT FLOAT(53) NOT NULL""", List.of("PURCHASE_ID", "PRODUCT_ID"), 2 * rows.purchases, rows::line),
                Generated.table("CUSTOMER", """
                        ID UUID; EMAIL VARCHAR(255); FULL_NAME VARCHAR(255); COUNTRY VARCHAR(255);
                        TIER ENUM('BUSINESS', 'FREE', 'PLUS', 'PRO'); CREATED_AT TIMESTAMP(6) WITH TIME ZONE;
                        SUBSCRIBED BOOLEAN NOT NULL; INTERESTS VARCHAR(255) ARRAY""", List.of(), rows.customers, rows::customer),
                Generated.table("PRODUCT", """
                        ID UUID; SKU VARCHAR(255); NAME VARCHAR(255); CATEGORY VARCHAR(255); PRICE NUMERIC(38, 2);
                        WEIGHT FLOAT(53) NOT NULL; DESCRIPTION CLOB""", List.of(), rows.products, rows::product),
                Generated.table(
                        "WAREHOUSE",
                        "ID UUID; NAME VARCHAR(255); LATITUDE FLOAT(53) NOT NULL; LONGITUDE FLOAT(53) NOT NULL",
                        List.of(),
                        AppRows.WAREHOUSES,
                        AppRows::warehouse),
                Generated.table(
                        "EXCHANGE_RATE",
                        "ID UUID; CURRENCY VARCHAR(255); VALID_ON DATE; RATE NUMERIC(19, 4)",
                        List.of(),
                        AppRows.RATES,
                        AppRows::rate));
    }

    @Override
    public List<String> constraints(List<Table> tables) {
        return Generated.constraints(tables, UNIQUE_COLUMNS);
    }
}
