package dev.biengine.benchmarks.workload;

import com.google.common.collect.Iterables;
import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** The TPC-H tables and its 22 queries, from Trino's generator. Money is DECIMAL(15, 2). */
public record Tpch(double scale) implements Workload {
    private static final int QUERIES = 22;
    /** For each query in turn, a literal of its text and the ones that take its place in later runs. */
    private static final List<String> VARIATIONS = List.of(
            "'90'|'75'|'104'",
            "15|23|38",
            "'BUILDING'|'MACHINERY'|'FURNITURE'",
            "'1993-07-01'|'1994-04-01'|'1996-10-01'",
            "'ASIA'|'EUROPE'|'AMERICA'",
            "'1994-01-01'|'1995-01-01'|'1997-01-01'",
            "'FRANCE'|'JAPAN'|'KENYA'",
            "'ECONOMY ANODIZED STEEL'|'SMALL PLATED TIN'|'PROMO BRUSHED COPPER'",
            "'%green%'|'%plum%'|'%khaki%'",
            "'1993-10-01'|'1994-02-01'|'1993-05-01'",
            "'GERMANY'|'PERU'|'INDIA'",
            "'MAIL'|'RAIL'|'TRUCK'",
            "'%special%requests%'|'%pending%deposits%'|'%express%packages%'",
            "'1995-09-01'|'1996-03-01'|'1993-06-01'",
            "'1996-01-01'|'1994-07-01'|'1997-04-01'",
            "'Brand#45'|'Brand#12'|'Brand#33'",
            "'Brand#23'|'Brand#41'|'Brand#15'",
            "300|312|314",
            "'Brand#12'|'Brand#51'|'Brand#43'",
            "'forest%'|'lemon%'|'navy%'",
            "'SAUDI ARABIA'|'CANADA'|'EGYPT'",
            "'13'|'14'|'20'");

    private static final Map<String, List<String>> COMPOSITE_KEYS =
            Map.of("LINEITEM", List.of("L_ORDERKEY", "L_LINENUMBER"), "PARTSUPP", List.of("PS_PARTKEY", "PS_SUPPKEY"));
    /** The foreign keys that no primary key starts with, and the dates that most queries filter on. */
    private static final Map<String, List<List<String>>> INDEXES = Map.of(
            "LINEITEM", List.of(List.of("L_PARTKEY", "L_SUPPKEY"), List.of("L_SUPPKEY"), List.of("L_SHIPDATE")),
            "ORDERS", List.of(List.of("O_CUSTKEY"), List.of("O_ORDERDATE")),
            "PARTSUPP", List.of(List.of("PS_SUPPKEY")),
            "CUSTOMER", List.of(List.of("C_NATIONKEY")),
            "SUPPLIER", List.of(List.of("S_NATIONKEY")),
            "NATION", List.of(List.of("N_REGIONKEY")));

    @Override
    public List<Query> queries() throws IOException {
        List<Query> queries = new ArrayList<>();
        for (int number = 1; number <= QUERIES; number++) {
            try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
                String sql = standardize(new String(text.readAllBytes(), StandardCharsets.UTF_8));
                String literals = VARIATIONS.get(number - 1);
                queries.add(new Query(
                        number, sql.replace(literals.substring(0, literals.indexOf('|')), "{{" + literals + "}}")));
            }
        }
        return queries;
    }

    /** Replaces Trino's own literals, and turns Q15's view into a WITH clause so that it is one statement. */
    private static String standardize(String sql) {
        return sql.replaceAll("(?m)^--.*\n", "")
                .replaceAll("decimal '([0-9.]+)'", "$1")
                .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1")
                .replaceAll("CREATE OR REPLACE VIEW (\\w+) AS([^;]*);", "WITH $1 AS ($2)")
                .replace(";", "")
                .strip();
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        return TpchTable.getTables().stream()
                .filter(table -> wanted.test(table.getTableName()))
                .map(table -> table(table))
                .toList();
    }

    private <E extends TpchEntity> Table table(TpchTable<E> source) {
        String name = source.getTableName().toUpperCase(Locale.ROOT);
        List<TpchColumn<E>> sourceColumns = source.getColumns();
        List<Column> columns = sourceColumns.stream()
                .map(column -> new Column(column.getColumnName().toUpperCase(Locale.ROOT), type(column)))
                .toList();
        return new Table(
                name,
                columns,
                COMPOSITE_KEYS.getOrDefault(name, List.of(columns.get(0).name())),
                INDEXES.getOrDefault(name, List.of()),
                Iterables.transform(source.createGenerator(scale, 1, 1), entity -> {
                    Object[] row = new Object[sourceColumns.size()];
                    Arrays.setAll(row, i -> value(sourceColumns.get(i), entity));
                    return row;
                }));
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15, 2)";
            case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
        };
    }

    private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(entity);
            case INTEGER -> column.getInteger(entity);
            case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
            case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), 2);
            case VARCHAR -> column.getString(entity);
        };
    }
}
