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
        return choices.percent(25)
                ? "(SELECT " + value + from + " ORDER BY " + table.columns().get(0) + " DESC LIMIT 1)"
                : "(SELECT " + choices.of("MIN(", "MAX(") + value + ")" + from + ")";
    }

    String predicate(Term left, List<Term> outer) {
        Queries.Relation table = tables.get();
        Expressions inner = new Expressions(choices, table.columns(), null);
        String query = "(SELECT " + inner.of(left.family(), 1) + from(table, outer) + ")";
        return switch (choices.below(4)) {
            case 0 -> choices.of("EXISTS ", "NOT EXISTS ") + query;
            case 1 -> left + inner.comparison() + choices.of("ANY ", "ALL ") + query;
            case 2 -> left + inner.comparison() + scalar(left.family(), outer);
            default -> left + choices.of(" IN ", " NOT IN ") + query;
        };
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
