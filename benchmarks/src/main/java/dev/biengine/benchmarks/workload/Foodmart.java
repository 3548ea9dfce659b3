package dev.biengine.benchmarks.workload;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.io.InputStream;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.hydromatic.foodmart.data.json.FoodmartJson;
import net.hydromatic.foodmart.queries.FoodmartQuerySet;
import org.jspecify.annotations.Nullable;

/** The FoodMart data, and the queries that Mondrian's test suite sent to it. The data has no schema, so it is inferred. */
public final class Foodmart implements Workload {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> TABLES = List.of("""
            account agg_c_10_sales_fact_1997 agg_c_14_sales_fact_1997 agg_c_special_sales_fact_1997
            agg_g_ms_pcat_sales_fact_1997 agg_l_03_sales_fact_1997 agg_l_04_sales_fact_1997 agg_l_05_sales_fact_1997
            agg_lc_06_sales_fact_1997 agg_lc_100_sales_fact_1997 agg_ll_01_sales_fact_1997 agg_pl_01_sales_fact_1997
            category currency customer days department employee employee_closure expense_fact inventory_fact_1997
            inventory_fact_1998 position product product_class promotion region reserve_employee salary sales_fact_1997
            sales_fact_1998 sales_fact_dec_1998 store store_ragged time_by_day warehouse warehouse_class""".split("\\s+"));
    private static final Pattern MEASUREMENT = Pattern.compile(".*_weight|shelf_.*|vacation_.*");
    private static final Pattern DATE_OR_TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d( .*)?");

    private record QueryFile(List<QueryEntry> queries) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record QueryEntry(int id, String sql) {}

    /** The types that a column may have. It gets the last one that any of its values needs. */
    private enum Type {
        INTEGER("INTEGER"),
        BIGINT("BIGINT"),
        MONEY("DECIMAL(10, 4)"),
        DOUBLE("DOUBLE"),
        BOOLEAN("BOOLEAN"),
        DATE("DATE"),
        TIMESTAMP("TIMESTAMP"),
        VARCHAR("VARCHAR");

        private final String sql;

        Type(String sql) {
            this.sql = sql;
        }

        static Type of(String column, JsonNode value) {
            if (value.isIntegralNumber()) {
                return value.isInt() ? INTEGER : BIGINT;
            }
            if (value.isNumber()) {
                return MEASUREMENT.matcher(column).matches() ? DOUBLE : MONEY;
            }
            if (DATE_OR_TIMESTAMP.matcher(value.asText()).matches()) {
                return value.asText().contains(" ") ? TIMESTAMP : DATE;
            }
            return value.isBoolean() ? BOOLEAN : VARCHAR;
        }

        Object read(JsonNode value) {
            return switch (this) {
                case INTEGER -> value.intValue();
                case BIGINT -> value.longValue();
                case MONEY -> value.decimalValue().setScale(4, RoundingMode.HALF_UP);
                case DOUBLE -> value.doubleValue();
                case BOOLEAN -> value.booleanValue();
                case DATE -> LocalDate.parse(value.asText());
                case TIMESTAMP -> LocalDateTime.parse(value.asText().replace(' ', 'T'));
                case VARCHAR -> value.asText();
            };
        }
    }

    @Override
    public List<Query> queries() throws IOException {
        try (InputStream file = new FoodmartQuerySet().getQueries()) {
            return JSON.readValue(file, QueryFile.class).queries().stream()
                    .map(entry -> new Query(entry.id(), entry.sql()))
                    .toList();
        }
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) throws IOException {
        List<Table> tables = new ArrayList<>();
        for (String name : TABLES) {
            if (wanted.test(name)) {
                try (InputStream file = new FoodmartJson().getTable(name)) {
                    tables.add(table(
                            name,
                            JSON.readerFor(JsonNode.class)
                                    .<JsonNode>readValues(file)
                                    .readAll()));
                }
            }
        }
        return tables;
    }

    /** The first unique {@code _id} column is the primary key, and the other ones are indexed. */
    private static Table table(String name, List<JsonNode> records) {
        List<String> names = records.get(0).properties().stream()
                .filter(field -> !field.getValue().isObject())
                .map(Map.Entry::getKey)
                .toList();
        List<Type> types = names.stream()
                .map(column -> values(records, column)
                        .map(value -> Type.of(column, value))
                        .max(Comparator.naturalOrder())
                        .orElse(Type.VARCHAR))
                .toList();
        List<String> identifiers =
                names.stream().filter(column -> column.endsWith("_id")).toList();
        List<String> primaryKey = identifiers.stream()
                .filter(column -> values(records, column).distinct().count() == records.size())
                .limit(1)
                .toList();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (JsonNode record : records) {
            @Nullable Object[] row = new Object[names.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = record.hasNonNull(names.get(i)) ? types.get(i).read(record.get(names.get(i))) : null;
            }
            rows.add(row);
        }
        return new Table(
                name,
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Column(names.get(i), types.get(i).sql))
                        .toList(),
                primaryKey,
                identifiers.stream()
                        .filter(column -> !primaryKey.contains(column))
                        .map(List::of)
                        .toList(),
                rows);
    }

    private static Stream<JsonNode> values(List<JsonNode> records, String column) {
        return records.stream().filter(record -> record.hasNonNull(column)).map(record -> record.get(column));
    }
}
