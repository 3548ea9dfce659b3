package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Replaces calls of GoogleSQL's functions with H2's own, which both engines run and which plain H2 reads in a stored view.
 *
 * <pre>
 * COUNTIF(a &gt; 1) OVER w                becomes   COUNT(CASE WHEN a &gt; 1 THEN 1 END) OVER w
 * TIMESTAMP_SUB(t, INTERVAL 1 HOUR)    becomes   DATEADD(HOUR, -(1), t)
 * </pre>
 */
record FunctionCalls(TokenEditor tokens, QueryOutline outline, Catalog catalog) {
    /** By name and number of arguments. */
    private static final Map<String, String> TEMPLATES = Map.ofEntries(
            Map.entry("APPROX_COUNT_DISTINCT/1", "COUNT(DISTINCT %s)"),
            Map.entry("BIT_XOR/1", "BIT_XOR_AGG(%s)"),
            Map.entry("COUNTIF/1", "COUNT(CASE WHEN %s THEN 1 END)"),
            Map.entry("DATE/1", "CAST(%s AS DATE)"),
            Map.entry("ENDS_WITH/2", "(RIGHT(%1$s, CHAR_LENGTH(%2$s)) = (%2$s))"),
            Map.entry("LOGICAL_AND/1", "EVERY(%s)"),
            Map.entry("LOGICAL_OR/1", "BOOL_OR(%s)"),
            Map.entry("PERCENTILE_CONT/2", "PERCENTILE_CONT(%2$s) WITHIN GROUP (ORDER BY %1$s)"),
            Map.entry("PERCENTILE_DISC/2", "PERCENTILE_DISC(%2$s) WITHIN GROUP (ORDER BY %1$s)"),
            Map.entry("POW/2", "POWER(%s, %s)"),
            Map.entry("REGEXP_CONTAINS/2", "REGEXP_LIKE(%s, %s)"),
            Map.entry("STARTS_WITH/2", "(LEFT(%1$s, CHAR_LENGTH(%2$s)) = (%2$s))"),
            Map.entry("TRIM/2", "BTRIM(%s, %s)"));

    private static final Map<String, Long> MICROSECONDS = Map.of(
            "MICROSECOND", 1L,
            "MILLISECOND", 1_000L,
            "SECOND", 1_000_000L,
            "MINUTE", 60_000_000L,
            "HOUR", 3_600_000_000L,
            "DAY", 86_400_000_000L);
    /** Not WEEK, whose first day H2 takes from the locale. */
    private static final Set<String> TRUNCATED_UNITS =
            Set.of("MICROSECOND", "MILLISECOND", "SECOND", "MINUTE", "HOUR", "DAY", "MONTH", "QUARTER", "YEAR");

    private static final Set<String> NULL_TREATMENTS = Set.of("IGNORE", "RESPECT");

    /** Returns whether there was a call that H2 does not know. */
    boolean rewrite() {
        boolean found = false;
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.isCall(index) && !outline.isAmongTables(index) && !tokens.is(index - 1, ".")) {
                Lexeme name = tokens.get(index);
                Supplier<String> call = translate(index, name.upperCase());
                if (call != null && !catalog.hasFunctionOrType(name.storedName(catalog))) {
                    tokens.replace(index, tokens.partner(index + 1), call);
                    found |= !name.is("TRIM");
                }
            }
        }
        return found;
    }

    private @Nullable Supplier<String> translate(int index, String name) {
        List<Span> arguments = tokens.items(index + 1);
        Span inside = new Span(index + 2, tokens.partner(index + 1));
        int treatment = find(inside, at -> tokens.isAny(at, NULL_TREATMENTS) && tokens.is(at + 1, "NULLS"));
        return switch (name) {
            case "FORMAT" ->
                arguments.isEmpty() ? null : () -> new FormatCall(tokens, outline, catalog).render(arguments);
            case "STRING_AGG" -> stringAggregate(inside, arguments);
            case "ARRAY_AGG" -> treatment == inside.end() ? null : () -> arrayAggregate(inside, treatment);
            case "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE", "LAG", "LEAD" ->
                treatment != inside.end() - 2
                        ? null
                        : () -> name + "(" + render(inside.start(), treatment) + ") " + render(treatment, inside.end());
            case "TIMESTAMP_ADD", "DATETIME_ADD", "DATE_ADD" -> addition(arguments, "");
            case "TIMESTAMP_SUB", "DATETIME_SUB", "DATE_SUB" -> addition(arguments, "-");
            case "TIMESTAMP_DIFF" -> arguments.size() == 3 ? () -> difference(arguments) : null;
            case "TIMESTAMP_TRUNC", "DATETIME_TRUNC", "DATE_TRUNC" -> truncation(arguments);
            default -> fromTemplate(name, arguments, treatment == inside.end() - 2 && tokens.is(treatment, "IGNORE"));
        };
    }

    /** The aggregates among these ignore NULLs anyway. */
    private @Nullable Supplier<String> fromTemplate(String name, List<Span> arguments, boolean ignoreNulls) {
        String template = TEMPLATES.get(name + "/" + arguments.size());
        if (template == null) {
            return null;
        }
        int end = arguments.get(arguments.size() - 1).end() - (ignoreNulls ? 2 : 0);
        return () -> template.formatted(arguments.stream()
                .map(argument -> render(argument.start(), Math.min(argument.end(), end)))
                .toArray());
    }

    private @Nullable Supplier<String> stringAggregate(Span inside, List<Span> arguments) {
        int order = find(inside, at -> tokens.is(at, "ORDER"));
        if (arguments.isEmpty() || arguments.get(0).end() < order) {
            return null;
        }
        return () -> "STRING_AGG(" + render(inside.start(), order) + ", ',' " + render(order, inside.end()) + ")";
    }

    private String arrayAggregate(Span inside, int treatment) {
        String call =
                "ARRAY_AGG(" + render(inside.start(), treatment) + " " + render(treatment + 2, inside.end()) + ")";
        int value = inside.start() + (tokens.is(inside.start(), "DISTINCT") ? 1 : 0);
        return tokens.is(treatment, "IGNORE")
                ? call + " FILTER (WHERE (" + render(value, treatment) + ") IS DISTINCT FROM NULL)"
                : call;
    }

    private @Nullable Supplier<String> addition(List<Span> arguments, String sign) {
        if (arguments.size() != 2
                || arguments.get(1).size() < 3
                || !tokens.is(arguments.get(1).start(), "INTERVAL")) {
            return null;
        }
        Span interval = arguments.get(1);
        return () -> "DATEADD(" + tokens.get(interval.end() - 1).text() + ", " + sign + "("
                + render(interval.start() + 1, interval.end() - 1) + "), " + tokens.render(arguments.get(0)) + ")";
    }

    /** GoogleSQL counts whole units, where H2 counts the boundaries between them. */
    private String difference(List<Span> arguments) {
        Lexeme unit = tokens.get(arguments.get(2).start());
        Long microseconds = MICROSECONDS.get(unit.upperCase());
        if (microseconds == null || arguments.get(2).size() != 1) {
            throw InvalidStatementException.expected(
                    "MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY", unit.start());
        }
        return "(DATEDIFF(MICROSECOND, " + inUtc(arguments.get(1)) + ", " + inUtc(arguments.get(0)) + ") / "
                + microseconds + ")";
    }

    /** DATEDIFF overlooks the offsets of its arguments. */
    private String inUtc(Span timestamp) {
        return "CAST(" + tokens.render(timestamp) + " AS TIMESTAMP WITH TIME ZONE) AT TIME ZONE 'UTC'";
    }

    /** H2 has a DATE_TRUNC too, with the unit first. */
    private @Nullable Supplier<String> truncation(List<Span> arguments) {
        if (arguments.size() != 2 || !isUnit(arguments.get(1)) || isUnit(arguments.get(0))) {
            return null;
        }
        return () -> "DATE_TRUNC(" + tokens.render(arguments.get(1)) + ", " + tokens.render(arguments.get(0)) + ")";
    }

    private boolean isUnit(Span argument) {
        return argument.size() == 1
                && tokens.get(argument.start()).kind() == Kind.WORD
                && tokens.isAny(argument.start(), TRUNCATED_UNITS);
    }

    /** The span's end if no outermost token passes. */
    private int find(Span span, IntPredicate test) {
        return tokens.outermost(span).filter(test).findFirst().orElse(span.end());
    }

    private String render(int start, int end) {
        return tokens.render(new Span(start, end));
    }
}
