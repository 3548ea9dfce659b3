package dev.biengine.sqltests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Generates subqueries on one small table, most of them correlated. */
record Subqueries(Choices choices, Supplier<Queries.Relation> tables) {
    String scalar(Family family, List<Term> outer) {
        Queries.Relation table = tables.get();
        Expressions inner = new Expressions(choices, table.columns(), null);
        String value = inner.key(family, 1);
        String from = from(table, outer);
        if (family == Family.INTEGER && choices.percent(50)) {
            return "(SELECT " + choices.of("COUNT(*)", "SUM(" + table.columns().get(1) + ")") + from + ")";
        }
        if (family == Family.STRING && choices.percent(20)) {
            return "CAST(ARRAY(SELECT " + value + from + " ORDER BY "
                    + table.columns().get(0) + " DESC) AS VARCHAR)";
        }
        return choices.percent(25)
                ? "(SELECT " + value + from + firstRows(table, 1) + ")"
                : "(SELECT " + choices.of("MIN(", "MAX(") + value + ")" + from + ")";
    }

    String predicate(Term left, List<Term> outer) {
        Queries.Relation table = tables.get();
        Expressions inner = new Expressions(choices, table.columns(), null);
        if (choices.percent(8)) {
            Term second = choices.of(outer);
            return "(" + left + ", " + second + ")" + choices.of(" IN ", " NOT IN ") + "(SELECT "
                    + inner.column(left.family()) + ", " + inner.column(second.family()) + from(table, outer) + ")";
        }
        String query = "(" + choices.nested(() -> query(left.family(), table, inner, outer)) + ")";
        return switch (choices.below(4)) {
            case 0 -> choices.of("EXISTS ", "NOT EXISTS ") + query;
            case 1 -> left + inner.comparison() + choices.of("ANY ", "ALL ") + query;
            case 2 -> left + inner.comparison() + scalar(left.family(), outer);
            default -> left + choices.of(" IN ", " NOT IN ") + query;
        };
    }

    private String query(Family family, Queries.Relation table, Expressions inner, List<Term> outer) {
        String value = inner.of(family, 1);
        String from = from(table, outer);
        Term key = table.columns().get(1);
        return "SELECT "
                + switch (choices.percent(35) ? 1 + choices.below(5) : 0) {
                    case 1 -> value + from + firstRows(table, 1 + choices.below(3));
                    case 2 ->
                        "MAX(" + value + ")" + from + choices.of("", " GROUP BY " + key)
                                + choices.of("", " HAVING COUNT(*) > 1", " HAVING COUNT(*) = 0");
                    case 3 -> "MIN(" + value + ") OVER (PARTITION BY " + key + ")" + from;
                    case 4 -> "DISTINCT " + value + from + " ORDER BY 1 FETCH FIRST 2 ROWS ONLY";
                    case 5 ->
                        value + from + choices.of(" UNION ALL", " EXCEPT", " INTERSECT") + " SELECT "
                                + inner.column(family) + from(table, outer);
                    default -> value + from;
                };
    }

    private String firstRows(Queries.Relation table, int count) {
        return " ORDER BY " + table.columns().get(0) + " DESC" + choices.of("", " OFFSET 1 ROW") + " FETCH FIRST "
                + count + " ROWS ONLY";
    }

    private String from(Queries.Relation table, List<Term> outer) {
        return choices.nested(() -> {
            Expressions inner = new Expressions(choices, table.columns(), choices.percent(20) ? this : null);
            List<String> conditions = new ArrayList<>();
            if (choices.percent(65)) {
                Term correlated = choices.of(outer);
                conditions.add(inner.column(correlated.family())
                        + (choices.percent(25) ? inner.comparison() : " = ")
                        + correlated);
            }
            if (choices.percent(40)) {
                conditions.add(inner.condition(1));
            }
            return " FROM " + table.sql() + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
        });
    }
}
