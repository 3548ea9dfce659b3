package dev.biengine.sqltests.random;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Generates scalar expressions over some columns. */
final class Expressions {
    private final Choices choices;
    private final List<Term> columns;
    private final @Nullable Subqueries subqueries;

    /** Without {@code subqueries}, there are none. */
    Expressions(Choices choices, List<Term> columns, @Nullable Subqueries subqueries) {
        this.choices = choices;
        this.columns = columns;
        this.subqueries = subqueries;
    }

    Family family() {
        return choices.of(columns).family();
    }

    Term any(int depth) {
        Family family = family();
        return new Term(of(family, depth), family);
    }

    /**
     * An expression whose equal values are identical. Of 1.0 and 1.00, or 'a' and 'A', which one names a group or wins a tie depends on
     * the plan.
     */
    String key(Family family, int depth) {
        String sql = of(family, depth);
        if (choices.has(Feature.COLLATIONS) && (family == Family.STRING || family == Family.PADDED)) {
            return "LOWER(" + sql + ")";
        }
        boolean isColumn = columns.contains(new Term(sql, family));
        return family == Family.DECIMAL && !isColumn
                ? "CAST(" + sql + " AS NUMERIC(" + choices.of("18, 3", "38, 6") + "))"
                : sql;
    }

    Term key(int depth) {
        Family family = family();
        return new Term(key(family, depth), family);
    }

    String of(Family family, int depth) {
        return choices.nested(() -> {
            if (depth == 0 || !choices.percent(55, Feature.EXPRESSIONS)) {
                return column(family);
            }
            if (subqueries != null && choices.percent(10, Feature.SUBQUERIES)) {
                return subqueries.scalar(family, columns);
            }
            return choices.percent(25) ? conditional(family, depth - 1) : function(family, depth - 1);
        });
    }

    /** A column of the family, or a literal if there is none. */
    String column(Family family) {
        List<Term> candidates =
                columns.stream().filter(column -> column.family() == family).toList();
        return candidates.isEmpty() ? literal(family) : choices.of(candidates).sql();
    }

    /** A string key that reads a column. */
    String varyingText() {
        return columns.stream().anyMatch(column -> column.family() == Family.STRING)
                ? key(Family.STRING, 0)
                : "LOWER(CAST(" + columns.get(0) + " AS VARCHAR))";
    }

    String condition(int depth) {
        return choices.nested(() -> {
            if (subqueries != null && choices.percent(15, Feature.SUBQUERIES)) {
                return subqueries.predicate(key(0), columns);
            }
            if (depth == 0 || !choices.percent(45)) {
                return predicate(depth);
            }
            String joined = String.join(choices.of(" OR ", " AND "), choices.several(3, () -> condition(depth - 1)));
            return choices.of("", "", "NOT ") + "(" + joined + ")";
        });
    }

    String comparison() {
        return choices.of(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String predicate(int depth) {
        Term left = choices.nested(() -> any(Math.min(depth, 1)));
        Family family = left.family().isNumber() && choices.percent(20)
                ? choices.of(List.of(Family.INTEGER, Family.DECIMAL))
                : left.family();
        String not = choices.percent(30) ? " NOT" : "";
        return switch (choices.below(9)) {
            case 0 -> left + " IS" + not + " NULL";
            case 1 -> left + not + " BETWEEN " + compared(family, 0) + " AND " + compared(family, 0);
            case 2 ->
                left + not + " IN ("
                        + String.join(", ", choices.several(5, () -> choices.percent(7) ? "NULL" : constant(family)))
                        + ")";
            case 3 -> left + " IS" + not + " DISTINCT FROM " + operand(family, depth);
            case 4 ->
                of(Family.STRING, depth) + not + " LIKE "
                        + choices.of("'a%'", "'%a'", "'%b%'", "'_'", "'a_%1'", "'%'", "'\\%%'");
            default -> left + comparison() + compared(family, depth);
        };
    }

    private String operand(Family family, int depth) {
        return choices.nested(() -> choices.percent(40) ? of(family, depth) : literal(family));
    }

    private String compared(Family family, int depth) {
        return choices.nested(() -> choices.percent(40) ? of(family, depth) : constant(family));
    }

    private String constant(Family family) {
        return choices.percent(family.canBeBound() ? 12 : 0, Feature.PARAMETERS)
                ? Query.parameter(literal(family), choices.percent(10) ? "NULL" : literal(family))
                : literal(family);
    }

    private String literal(Family family) {
        return family.literal(choices.below(12));
    }

    private String conditional(Family family, int depth) {
        String first = of(family, depth);
        String second = operand(family == Family.DECIMAL && choices.percent(30) ? Family.INTEGER : family, depth);
        return switch (choices.below(6)) {
            case 0 -> "COALESCE(" + first + ", " + second + ")";
            case 1 -> "NULLIF(" + first + ", " + second + ")";
            case 2 -> choices.of("GREATEST(", "LEAST(") + first + ", " + second + ")";
            case 3 -> "CASE " + of(Family.INTEGER, 0) + " WHEN 1 THEN " + first + " WHEN 2 THEN " + second + " END";
            default -> "CASE WHEN " + condition(depth) + " THEN " + first + " ELSE " + second + " END";
        };
    }

    private boolean canReadColumn(String template) {
        return template.contains("{condition}")
                || columns.stream().anyMatch(column -> template.contains("{" + column.family() + "}"));
    }

    /** Fills in one of the {@link Templates}. */
    private String function(Family family, int depth) {
        List<String> all = Templates.of(family);
        List<String> varying = all.stream().filter(this::canReadColumn).toList();
        return Pattern.compile("\\{(\\w+)(\\?)?}")
                .matcher(choices.of(varying.isEmpty() ? all : varying))
                .replaceAll(slot -> {
                    if (slot.group(1).equals("n")) {
                        return Integer.toString(1 + choices.below(4));
                    }
                    if (slot.group(1).equals("condition")) {
                        return Matcher.quoteReplacement(condition(depth));
                    }
                    Family wanted = Family.valueOf(slot.group(1));
                    Family used = wanted.isEnabled(choices) ? wanted : Family.INTEGER;
                    return Matcher.quoteReplacement(slot.group(2) == null ? of(used, depth) : operand(used, depth));
                });
    }
}
