package dev.biengine.sqltests.random;

import dev.biengine.tools.answer.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates one query, whose answer SQL fixes in all but the order of its rows. */
final class Queries {
    /** Plain H2 joins by nested loops, so only a query's first table may be larger. */
    private static final int SMALL_TABLE_ROWS = 40;

    private final Choices choices;
    private final List<RandomTable> tables;
    private final Subqueries subqueries;
    private final List<String> definitions = new ArrayList<>();
    private final List<Select> named = new ArrayList<>();
    private int aliases;
    private Tolerance tolerance = Tolerance.EXACT;

    /**
     * Something to select from.
     *
     * @param identity columns that tell all of its distinct rows apart
     */
    record Relation(String sql, List<Term> columns, List<Term> identity) {}

    private record Select(String sql, List<Family> families) {}

    private Queries(Choices choices, List<RandomTable> tables) {
        this.choices = choices;
        this.tables = tables;
        this.subqueries = new Subqueries(choices, () -> table(false));
    }

    static Query generate(Choices choices, List<RandomTable> tables) {
        Queries queries = new Queries(choices, tables);
        String body = queries.query(0).sql();
        String with = queries.definitions.isEmpty() ? "" : "WITH " + String.join(", ", queries.definitions) + " ";
        return Query.of(with + body, queries.tolerance);
    }

    private Select query(int nesting) {
        boolean combined = choices.percent(12, Feature.SET_OPERATIONS);
        boolean ordered = choices.percent(nesting == 0 ? 45 : 15);
        boolean limited = ordered && (nesting > 0 || choices.percent(50));
        boolean distinct = choices.percent(12, Feature.AGGREGATES);
        Select select =
                choices.nested(() -> select(nesting, distinct, nesting == 0 && !combined && !ordered && !distinct));
        String sql = select.sql();
        if (combined) {
            sql += choices.nested(
                    () -> choices.of(" UNION ALL ", " UNION ", " EXCEPT ", " INTERSECT ") + arm(select.families()));
        }
        if (ordered) {
            boolean distinctOn = !combined && !distinct && choices.percent(8, Feature.AGGREGATES);
            sql = distinctOn ? sql.replaceFirst("SELECT ", "SELECT DISTINCT ON (o0) ") : sql;
            sql += choices.nested(() -> orderBy(select.families().size(), limited || distinctOn));
        }
        return new Select(sql, select.families());
    }

    /** Only a select whose values nothing else compares is {@code free} to vary in scale or in its last digits. */
    private Select select(int nesting, boolean distinct, boolean free) {
        Relation from = choices.nested(() -> from(nesting));
        Expressions expressions = new Expressions(choices, from.columns(), subqueries);
        Expressions simple = new Expressions(choices, from.columns(), null);
        Aggregates aggregates = new Aggregates(choices, simple);
        String tail = choices.nested(() -> where(expressions));
        List<Term> items = new ArrayList<>();
        if (choices.percent(50, Feature.AGGREGATES)) {
            items.addAll(
                    choices.nested(() -> choices.percent(75) ? choices.several(3, () -> simple.key(1)) : List.of()));
            tail += items.isEmpty()
                    ? ""
                    : " GROUP BY " + items.stream().map(Term::sql).distinct().collect(Collectors.joining(", "));
            items.addAll(choices.several(4, () -> free ? aggregates.exact() : stable(aggregates.exact())));
            if (choices.percent(free ? 20 : 0)) {
                tolerance = Tolerance.FLOATING_AGGREGATES;
                items.add(new Term(choices.nested(aggregates::approximate), Family.FLOAT));
            }
            if (choices.percent(20)) {
                Term call = choices.nested(aggregates::exact);
                tail += " HAVING " + call + simple.comparison()
                        + (choices.percent(15, Feature.SUBQUERIES)
                                ? subqueries.scalar(call.family(), List.of(new Term("1", Family.INTEGER)))
                                : call.family().literal(choices.below(6)));
            }
            if (choices.percent(10, Feature.WINDOWS)) {
                String order = "ORDER BY " + choices.nested(aggregates::exact);
                items.add(new Term(choices.of("RANK()", "SUM(COUNT(*))") + " OVER (" + order + ")", Family.INTEGER));
            }
        } else {
            items.addAll(choices.several(5, () -> free ? expressions.any(3) : expressions.key(2)));
            if (choices.percent(30, Feature.WINDOWS)) {
                items.add(choices.nested(() -> stable(aggregates.window(from.identity(), nesting == 0))));
            }
            if (choices.percent(free ? 15 : 0, Feature.WINDOWS)) {
                tolerance = Tolerance.FLOATING_AGGREGATES;
                items.add(new Term(choices.nested(() -> aggregates.approximateWindow(from.identity())), Family.FLOAT));
            }
            if (choices.percent(10, Feature.WINDOWS)) {
                tail += " QUALIFY " + choices.nested(() -> aggregates.topRanks(from.identity()));
            }
        }
        return new Select(
                "SELECT " + (distinct ? "DISTINCT " : "") + labelled(items) + " FROM " + from.sql() + tail,
                items.stream().map(Term::family).toList());
    }

    /** Gives every value of a decimal result the same scale. */
    private static Term stable(Term call) {
        return call.family() == Family.DECIMAL
                ? new Term("CAST(" + call + " AS NUMERIC(60, 12))", Family.DECIMAL)
                : call;
    }

    private String arm(List<Family> families) {
        Relation table = table(false);
        Expressions expressions = new Expressions(choices, table.columns(), null);
        return families.stream()
                        .map(family -> expressions.key(family, 1))
                        .collect(Collectors.joining(", ", "SELECT ", " FROM "))
                + table.sql()
                + where(expressions);
    }

    private String where(Expressions expressions) {
        return choices.percent(55) ? " WHERE " + expressions.condition(2) : "";
    }

    /** Under a limit, all columns are keys, so that ties are identical rows. */
    private String orderBy(int columns, boolean limited) {
        int first = choices.below(columns);
        boolean withTies = limited && choices.percent(15);
        String keys = IntStream.range(0, limited ? columns : 1 + choices.below(columns))
                .mapToObj(i -> 1 + (first + i) % columns + choices.of("", " DESC", " NULLS LAST", " DESC NULLS FIRST"))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
        return limited
                ? keys + choices.of("", "", " OFFSET 2 ROWS") + " FETCH FIRST "
                        + (withTies
                                ? choices.of("5", "30 PERCENT") + " ROWS WITH TIES"
                                : choices.of("5", "1", "20") + " ROWS ONLY")
                : keys;
    }

    private Relation from(int nesting) {
        Relation from = choices.nested(() -> relation(nesting, nesting == 0));
        for (int i = nesting; i < 3; i++) {
            Relation left = from;
            from = choices.nested(() ->
                    choices.percent(28, Feature.JOINS) ? join(left, choices.nested(() -> joined(nesting))) : left);
        }
        return from;
    }

    private Relation joined(int nesting) {
        if (!choices.percent(8, Feature.OTHER_JOINS)) {
            return relation(nesting, false);
        }
        Relation pair = join(table(false), table(false));
        return new Relation("(" + pair.sql() + ")", pair.columns(), pair.identity());
    }

    private Relation join(Relation left, Relation right) {
        List<Term> columns =
                Stream.concat(left.columns().stream(), right.columns().stream()).toList();
        Expressions both = new Expressions(choices, columns, null);
        boolean unusual = choices.percent(25, Feature.OTHER_JOINS);
        String operator = unusual ? choices.of(" = ", " IS NOT DISTINCT FROM ", " < ", " <> ") : " = ";
        String on = equality(left, right, operator);
        if (choices.percent(15)) {
            on += (unusual ? choices.of(" AND ", " OR ") : " AND ") + equality(left, right, " = ");
        }
        if (choices.percent(20)) {
            on += " AND " + both.condition(0);
        }
        String kind = unusual
                ? choices.of(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " CROSS JOIN ")
                : choices.of(" JOIN ", " LEFT JOIN ");
        return new Relation(
                left.sql() + kind + right.sql() + (kind.contains("CROSS") ? "" : " ON " + on),
                columns,
                Stream.concat(left.identity().stream(), right.identity().stream())
                        .toList());
    }

    /** Most joins are on a table's first two columns, which are its keys. */
    private String equality(Relation left, Relation right, String operator) {
        List<Term> candidates = right.columns();
        Term key = choices.of(choices.percent(30) ? candidates : candidates.subList(0, Math.min(2, candidates.size())));
        return new Expressions(choices, left.columns(), null).of(key.family(), choices.percent(15) ? 1 : 0)
                + operator
                + key;
    }

    private Relation relation(int nesting, boolean mayBeLarge) {
        if (!choices.percent(nesting < 2 ? 25 : 0, Feature.DERIVED_TABLES)) {
            return table(mayBeLarge);
        }
        Select select = !named.isEmpty() && choices.percent(70)
                ? choices.of(named)
                : derived(choices.percent(45) ? stacked(nesting + 1, mayBeLarge) : query(nesting + 1));
        String alias = "d" + aliases++;
        List<Term> columns = IntStream.range(0, select.families().size())
                .mapToObj(i -> new Term(alias + ".o" + i, select.families().get(i)))
                .toList();
        return new Relation(select.sql() + " " + alias, columns, columns);
    }

    /** One or more parts under UNION ALL, as a join likes them: with keys first. */
    private Select stacked(int nesting, boolean mayBeLarge) {
        Expressions sample = new Expressions(choices, choices.of(tables).columns(""), null);
        List<Family> families = new ArrayList<>(List.of(choices.percent(40) ? sample.family() : Family.INTEGER));
        families.addAll(choices.several(2, sample::family));
        families.add(Family.INTEGER);
        List<String> parts =
                choices.several(choices.has(Feature.SET_OPERATIONS) ? 4 : 1, () -> part(families, nesting, mayBeLarge));
        return new Select(String.join(" UNION ALL ", parts), families);
    }

    /** Its last column is a whole number, which may be the count of a group. */
    private String part(List<Family> families, int nesting, boolean mayBeLarge) {
        Relation from = choices.nested(() -> choices.percent(25) ? from(nesting) : table(mayBeLarge));
        Expressions expressions = new Expressions(choices, from.columns(), null);
        List<String> items = new ArrayList<>();
        families.forEach(family -> items.add(expressions.key(family, choices.percent(30) ? 1 : 0)));
        String tail = choices.nested(() -> choices.percent(50) ? where(expressions) : "");
        if (choices.percent(45, Feature.AGGREGATES)) {
            items.remove(items.size() - 1);
            tail += items.stream().distinct().collect(Collectors.joining(", ", " GROUP BY ", ""))
                    + choices.of("", "", "", " HAVING COUNT(*) > 1");
            items.add("COUNT(*)");
        }
        return "SELECT " + labelled(items) + " FROM " + from.sql() + tail;
    }

    private static String labelled(List<?> items) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i) + " o" + i)
                .collect(Collectors.joining(", "));
    }

    /** A query in parentheses, or the name of one in WITH. */
    private Select derived(Select select) {
        if (!choices.percent(30)) {
            return new Select("(" + select.sql() + ")", select.families());
        }
        Select reference = new Select("w" + aliases++, select.families());
        definitions.add(reference.sql() + " AS (" + select.sql() + ")");
        named.add(reference);
        return reference;
    }

    private Relation table(boolean mayBeLarge) {
        RandomTable table = mayBeLarge && !choices.percent(35)
                ? tables.get(0)
                : choices.of(tables.stream()
                        .filter(each -> each.rows() <= SMALL_TABLE_ROWS)
                        .toList());
        String alias = "a" + aliases++;
        List<Term> columns = table.columns(alias);
        return new Relation(table.name() + " " + alias, columns, columns.subList(0, 1));
    }
}
