package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser.IdentifierContext;
import dev.biengine.grammar.BiEngineParser.LayoutContext;
import dev.biengine.grammar.BiEngineParser.NumberContext;
import dev.biengine.grammar.BiEngineParser.PartitionByContext;
import dev.biengine.parser.statement.Layout;
import dev.biengine.parser.statement.Layout.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads {@code PARTITION BY} and {@code CLUSTER BY}. Whether the columns exist is not known yet. */
final class LayoutParser {
    private static final int MAX_CLUSTER_COLUMNS = 4;
    private static final Set<String> TRUNCATIONS = Set.of("DATE_TRUNC", "DATETIME_TRUNC", "TIMESTAMP_TRUNC");
    private static final Set<String> UNITS = Set.of("HOUR", "DAY", "MONTH", "YEAR");

    private final ParsedStatement statement;
    private final H2Syntax syntax;

    LayoutParser(ParsedStatement statement, H2Syntax syntax) {
        this.statement = statement;
        this.syntax = syntax;
    }

    Layout layout(LayoutContext layout) {
        List<String> clusterBy = new ArrayList<>();
        if (layout.clusterBy() != null) {
            for (IdentifierContext column : layout.clusterBy().identifier()) {
                if (clusterBy.size() == MAX_CLUSTER_COLUMNS) {
                    throw statement.refused(column, "CLUSTER BY takes at most " + MAX_CLUSTER_COLUMNS + " columns");
                }
                clusterBy.add(storedName(column));
            }
        }
        return new Layout(
                layout.partitionBy() == null ? null : partitioning(layout.partitionBy()), List.copyOf(clusterBy));
    }

    private Partitioning partitioning(PartitionByContext clause) {
        if (clause.column == null) {
            return new Partitioning(storedName(clause.identifier(0)), "%s", "CAST(%s AS DATE)", false);
        }
        String column = storedName(clause.column);
        String function = clause.identifier(0).getText().toUpperCase(Locale.ROOT);
        String unit = clause.unit == null ? "" : clause.unit.getText().toUpperCase(Locale.ROOT);
        if (function.equals("DATE") && unit.isEmpty()) {
            return new Partitioning(column, "DATE(%s)", "CAST(%s AS DATE)", false);
        }
        if (TRUNCATIONS.contains(function) && UNITS.contains(unit) && clause.range() == null) {
            return new Partitioning(column, function + "(%s, " + unit + ")", "DATE_TRUNC(" + unit + ", %s)", false);
        }
        if (function.equals("RANGE_BUCKET") && unit.equals("GENERATE_ARRAY") && clause.range() != null) {
            return ranges(column, clause.range().number());
        }
        throw statement.refused(
                clause.identifier(0),
                "PARTITION BY takes a date column, DATE(column), DATE_TRUNC or TIMESTAMP_TRUNC(column, HOUR, DAY, MONTH"
                        + " or YEAR), or RANGE_BUCKET(column, GENERATE_ARRAY(start, end, step))");
    }

    /** As in BigQuery, all values outside the range share one partition. */
    private Partitioning ranges(String column, List<NumberContext> numbers) {
        long start = integer(numbers.get(0));
        long end = integer(numbers.get(1));
        long step = integer(numbers.get(2));
        if (start >= end || step <= 0) {
            throw statement.refused(numbers.get(0), "GENERATE_ARRAY needs a start below its end, and a step above 0");
        }
        return new Partitioning(
                column,
                "RANGE_BUCKET(%s, GENERATE_ARRAY(" + start + ", " + end + ", " + step + "))",
                "CASE WHEN %1$s < " + start + " OR %1$s >= " + end + " THEN -1 ELSE (CAST(%1$s AS BIGINT) - (" + start
                        + ")) / " + step + " END",
                true);
    }

    private long integer(NumberContext number) {
        if (!number.getText().matches("[+-]?[0-9]{1,18}")) {
            throw statement.refused(number, "GENERATE_ARRAY takes integers of up to 18 digits");
        }
        return Long.parseLong(number.getText());
    }

    private String storedName(IdentifierContext identifier) {
        return statement.tokens(identifier).get(0).storedName(syntax);
    }
}
