package dev.biengine.sqltests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table of random columns and rows. Its first column, {@code id}, is unique, and its second, {@code k}, is for joins. */
final class RandomTable {
    private final String name;
    private final Choices choices;
    private final boolean hasPrimaryKey;
    private final int keyStep;
    private final List<Source> sources = new ArrayList<>();
    private int rows;

    /** How a column's values are spread. */
    private enum Spread {
        UNIFORM,
        SKEWED,
        RUNS,
        /** Distinct in each row, for the families that may be. */
        UNIQUE
    }

    private record Source(DataType type, Spread spread, int distinct, int percentNull, int percentExtreme) {}

    RandomTable(String name, Choices choices) {
        this.name = name;
        this.choices = choices;
        this.hasPrimaryKey = choices.percent(70);
        this.keyStep = choices.of(List.of(1, 1, 1, 2, 100_003));
        List<DataType> types = DataType.ALL.stream()
                .filter(type -> type.family().isEnabled(choices))
                .toList();
        sources.add(source(DataType.ALL.get(choices.below(2))));
        for (int i = 3 + choices.below(5); i > 0; i--) {
            sources.add(source(choices.of(types)));
        }
    }

    private Source source(DataType type) {
        return new Source(
                type,
                choices.of(List.of(Spread.values())),
                choices.of(List.of(1, 3, 8, 8, 20, type.sql().equals("TINYINT") ? 100 : 1000)),
                choices.of(List.of(0, 0, 0, 10, 10, 10, 30, 60, 100)),
                choices.percent(25, Feature.EXTREMES) ? 10 : 0);
    }

    String name() {
        return name;
    }

    int rows() {
        return rows;
    }

    List<Term> columns(String alias) {
        List<Term> columns = new ArrayList<>(List.of(new Term(alias + ".id", Family.INTEGER)));
        for (int i = 0; i < sources.size(); i++) {
            columns.add(
                    new Term(alias + "." + columnName(i), sources.get(i).type().family()));
        }
        return columns;
    }

    String create() {
        return IntStream.range(0, sources.size())
                .mapToObj(i -> columnName(i) + " " + sources.get(i).type().sql()
                        + (sources.get(i).percentNull() == 0 && i % 2 == 0 ? " NOT NULL" : ""))
                .collect(Collectors.joining(
                        ", ", "CREATE TABLE " + name + "(id INT" + (hasPrimaryKey ? " PRIMARY KEY, " : ", "), ")"));
    }

    /** Adds one row. */
    String insert() {
        int id = rows++ * keyStep;
        return sources.stream()
                .map(this::value)
                .collect(Collectors.joining(", ", "INSERT INTO " + name + " VALUES (" + id + ", ", ")"));
    }

    String write() {
        int first = choices.below(rows + 1);
        String where =
                " WHERE id BETWEEN " + first * keyStep + " AND " + (first + choices.below(1 + rows / 4)) * keyStep;
        int column = choices.below(sources.size());
        return switch (choices.below(4)) {
            case 0 -> "DELETE FROM " + name + where;
            case 1 -> insert();
            default -> "UPDATE " + name + " SET " + columnName(column) + " = " + value(sources.get(column)) + where;
        };
    }

    private String value(Source source) {
        if (choices.percent(source.percentNull())) {
            return "NULL";
        }
        if (choices.percent(source.percentExtreme())) {
            return choices.of(source.type().extremes());
        }
        int position = switch (source.spread()) {
            case UNIFORM -> choices.below(source.distinct());
            case SKEWED -> choices.percent(20) ? choices.below(source.distinct()) : 1;
            case RUNS -> rows / 9 % source.distinct();
            case UNIQUE -> source.type().family().mayBeUnique() ? rows : choices.below(source.distinct());
        };
        return source.type().family().literal(position);
    }

    private static String columnName(int source) {
        return source == 0 ? "k" : "c" + source;
    }
}
