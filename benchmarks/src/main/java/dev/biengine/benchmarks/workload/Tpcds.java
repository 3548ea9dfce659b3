package dev.biengine.benchmarks.workload;

import com.google.common.collect.Iterables;
import dev.biengine.tools.answer.Tolerance;
import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The TPC-DS tables, from Trino's generator.
 *
 * @param queryFolder holds one query in each {@code .sql} file, with the query's number in the file's name
 */
public record Tpcds(double scale, Path queryFolder) implements Workload {
    /** The keys that queries join facts on; indexing all of a fact table's 17 would take longer than it saves. */
    private static final Pattern INDEXED = Pattern.compile(
            ".*_((SOLD|RETURNED|INV)_DATE|ITEM|(?<!SHIP_)CUSTOMER|CURRENT_ADDR)_SK|INV_DATE_SK|.*_(TICKET|ORDER)_NUMBER");
    /** The generator's names for two columns differ from the specification's. */
    private static final Map<String, String> RENAMED =
            Map.of("P_RESPONSE_TARGE", "P_RESPONSE_TARGET", "S_TAX_PRECENTAGE", "S_TAX_PERCENTAGE");

    @Override
    public List<Query> queries() throws IOException {
        List<Query> queries = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(queryFolder, "*[0-9]*.sql")) {
            for (Path file : files) {
                int number = Integer.parseInt(file.getFileName().toString().replaceAll("\\D", ""));
                queries.add(new Query(number, Files.readString(file).strip().replaceAll(";$", "")));
            }
        }
        queries.sort(Comparator.comparingInt(Query::number));
        return queries;
    }

    @Override
    public Tolerance tolerance() {
        return Tolerance.FLOATING_AGGREGATES;
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        return io.trino.tpcds.Table.getBaseTables().stream()
                .filter(table -> wanted.test(table.getName()))
                .map(this::table)
                .toList();
    }

    private Table table(io.trino.tpcds.Table source) {
        io.trino.tpcds.column.Column[] sourceColumns = source.getColumns();
        List<Column> columns = Arrays.stream(sourceColumns)
                .map(column -> new Column(name(column), type(column.getType())))
                .toList();
        boolean isFact = source.hasChild() || source.isChild() || source == io.trino.tpcds.Table.INVENTORY;
        List<String> primaryKey = isFact ? List.of() : List.of(columns.get(0).name());
        Session session = Session.getDefaultSession().withScale(scale).withTable(source);
        return new Table(
                source.getName().toUpperCase(Locale.ROOT),
                columns,
                primaryKey,
                columns.stream()
                        .map(Column::name)
                        .filter(name -> INDEXED.matcher(name).matches() && !primaryKey.contains(name))
                        .map(List::of)
                        .toList(),
                Iterables.transform(Results.constructResults(source, session), withChildren -> {
                    List<String> texts = withChildren.get(0);
                    @Nullable Object[] row = new Object[sourceColumns.length];
                    for (int i = 0; i < row.length; i++) {
                        String text = texts.get(sourceColumns[i].getPosition());
                        row[i] = text == null ? null : value(sourceColumns[i].getType(), text);
                    }
                    return row;
                }));
    }

    private static String name(io.trino.tpcds.column.Column column) {
        String name = column.getName().toUpperCase(Locale.ROOT);
        return RENAMED.getOrDefault(name, name);
    }

    private static String type(io.trino.tpcds.column.ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DECIMAL ->
                "DECIMAL(" + type.getPrecision().orElseThrow() + ", "
                        + type.getScale().orElseThrow() + ")";
            // DuckDB does not pad CHAR, so its answers would not be comparable.
            case CHAR, VARCHAR, TIME -> "VARCHAR";
        };
    }

    private static Object value(io.trino.tpcds.column.ColumnType type, String text) {
        return switch (type.getBase()) {
            case IDENTIFIER -> Long.valueOf(text);
            case INTEGER -> Integer.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case DECIMAL -> new BigDecimal(text).setScale(type.getScale().orElseThrow(), RoundingMode.UNNECESSARY);
            case CHAR, VARCHAR, TIME -> text;
        };
    }
}
