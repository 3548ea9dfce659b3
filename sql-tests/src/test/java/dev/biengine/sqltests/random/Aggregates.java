package dev.biengine.sqltests.random;

import java.util.List;
import java.util.stream.Collectors;

/** Generates aggregate and window calls whose values do not depend on the order in which rows arrive. */
record Aggregates(Choices choices, Expressions expressions) {
    /** A call whose value is exact. */
    Term exact() {
        if (choices.percent(20, Feature.OTHER_AGGREGATES)) {
            return other();
        }
        Term call = basic(choices.percent(20) ? "DISTINCT " : "");
        return choices.percent(15, Feature.OTHER_AGGREGATES)
                ? new Term(call + " FILTER (WHERE " + expressions.condition(0) + ")", call.family())
                : call;
    }

    /** A call that computes in floating point, on values that do not cancel catastrophically. */
    String approximate() {
        if (choices.percent(50, Feature.OTHER_AGGREGATES)) {
            String small = "MOD(" + expressions.column(Family.INTEGER) + ", 10)";
            return choices.percent(30)
                    ? choices.of("COVAR_POP(", "COVAR_SAMP(", "REGR_SXY(") + small + ", MOD("
                            + expressions.column(Family.INTEGER) + ", 7))"
                    : choices.of("VAR_POP(", "VAR_SAMP(", "STDDEV_POP(", "STDDEV_SAMP(") + small + ")";
        }
        return choices.of("SUM(", "AVG(")
                + expressions.column(choices.has(Feature.FLOATS) ? Family.FLOAT : Family.DECIMAL) + ")";
    }

    /** {@code identity} is columns that tell all distinct rows apart. */
    Term window(List<Term> identity, boolean outermost) {
        String partition = partition();
        String peers = " OVER (" + partition + order();
        String rows = peers + tieBreakers(identity);
        Term value = expressions.key(0);
        Term call = choices.nested(this::exact);
        // Within another query, H2 sorts this window by the wrong key.
        if (choices.percent(outermost ? 8 : 0, Feature.OTHER_AGGREGATES)) {
            return new Term(
                    "LISTAGG(" + expressions.key(Family.STRING, 0) + ", '|')" + rows + frame("ROWS") + ")",
                    Family.STRING);
        }
        return switch (choices.below(9)) {
            case 0 -> new Term(call + " OVER (" + partition + ")", call.family());
            case 1 -> new Term(choices.of("RANK()", "DENSE_RANK()") + peers + ")", Family.INTEGER);
            case 2 -> new Term(choices.of("PERCENT_RANK()", "CUME_DIST()") + peers + ")", Family.FLOAT);
            case 3 -> new Term(choices.of("ROW_NUMBER()", "NTILE(3)") + rows + ")", Family.INTEGER);
            case 4 ->
                new Term(
                        choices.of("LAG(", "LEAD(") + value + choices.of(")", ", 2)", ") IGNORE NULLS") + rows + ")",
                        value.family());
            case 5 ->
                new Term(
                        choices.of("FIRST_VALUE(%s)", "LAST_VALUE(%s)", "NTH_VALUE(%s, 2)")
                                        .formatted(value) + rows + frame("ROWS") + ")",
                        value.family());
            case 6 -> new Term(call + peers + frame("GROUPS") + ")", call.family());
            case 7 ->
                new Term(
                        call + " OVER (" + partition + "ORDER BY MOD(" + expressions.column(Family.INTEGER) + ", 50)"
                                + frame("RANGE") + ")",
                        call.family());
            default -> new Term(call + rows + frame("ROWS") + ")", call.family());
        };
    }

    /** A window that computes in floating point. */
    String approximateWindow(List<Term> identity) {
        return approximate() + " OVER (" + partition() + order() + tieBreakers(identity) + frame("ROWS") + ")";
    }

    /** A condition for QUALIFY that keeps the first rows of each partition. */
    String topRanks(List<Term> identity) {
        String rank = choices.of("RANK", "DENSE_RANK", "ROW_NUMBER");
        return rank + "() OVER (" + partition() + order() + (rank.equals("ROW_NUMBER") ? tieBreakers(identity) : "")
                + ")" + choices.of(" = 1", " <= 2", " < 4", " = 3", " BETWEEN 2 AND 5", " > 1");
    }

    private String partition() {
        return choices.percent(60) ? "PARTITION BY " + expressions.column(expressions.family()) + " " : "";
    }

    private String order() {
        return "ORDER BY " + expressions.column(expressions.family())
                + choices.of("", " DESC", " NULLS LAST", " DESC NULLS FIRST");
    }

    private static String tieBreakers(List<Term> identity) {
        return identity.stream().map(column -> ", " + column).collect(Collectors.joining());
    }

    private String frame(String unit) {
        if (!choices.percent(80)) {
            return "";
        }
        return " " + unit + " BETWEEN "
                + choices.of(
                        "1 PRECEDING AND CURRENT ROW",
                        "UNBOUNDED PRECEDING AND 1 FOLLOWING",
                        "2 PRECEDING AND 3 FOLLOWING",
                        "CURRENT ROW AND UNBOUNDED FOLLOWING",
                        "2 FOLLOWING AND UNBOUNDED FOLLOWING",
                        "UNBOUNDED PRECEDING AND 2 PRECEDING",
                        "UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING",
                        "11 PRECEDING AND 0 FOLLOWING",
                        "3 PRECEDING AND 1 PRECEDING",
                        "1 FOLLOWING AND 2 FOLLOWING")
                + choices.of("", "", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES");
    }

    private Term basic(String quantifier) {
        Family number = choices.of(List.of(Family.INTEGER, Family.DECIMAL));
        return switch (choices.below(7)) {
            case 0 -> new Term("COUNT(*)", Family.INTEGER);
            case 1 -> new Term("COUNT(" + quantifier + expressions.any(1) + ")", Family.INTEGER);
            case 2, 3 -> {
                Term value = expressions.key(1);
                yield new Term(choices.of("MIN(", "MAX(") + value + ")", value.family());
            }
            case 4 ->
                new Term(
                        "AVG(" + quantifier + expressions.key(number, 1) + ")",
                        number == Family.INTEGER ? Family.FLOAT : number);
            default ->
                new Term(
                        "SUM(" + quantifier
                                + (quantifier.isEmpty() ? expressions.of(number, 2) : expressions.key(number, 1)) + ")",
                        number);
        };
    }

    private Term other() {
        Term value = expressions.key(0);
        String integer = expressions.column(Family.INTEGER);
        String text = expressions.varyingText();
        return switch (choices.below(7)) {
            case 0 -> new Term(choices.of("EVERY(", "BOOL_OR(") + expressions.condition(0) + ")", Family.BOOLEAN);
            case 1 ->
                new Term(
                        choices.of(
                                        "BIT_AND_AGG(",
                                        "BIT_OR_AGG(",
                                        "BIT_XOR_AGG(",
                                        "BIT_XOR_AGG(DISTINCT ",
                                        "BIT_NAND_AGG(")
                                + integer + ")",
                        Family.INTEGER);
            case 2 ->
                new Term(
                        "LISTAGG(" + choices.of("", "DISTINCT ") + text + ", '|') WITHIN GROUP (ORDER BY " + text + ")",
                        Family.STRING);
            case 3 ->
                new Term(
                        "PERCENTILE_DISC(0.3) WITHIN GROUP (ORDER BY " + value + choices.of("", " DESC") + ")",
                        value.family());
            case 5 ->
                new Term("REGR_COUNT(" + integer + ", " + expressions.column(Family.DECIMAL) + ")", Family.INTEGER);
            case 4 -> new Term("PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY " + integer + ")", Family.DECIMAL);
            default -> new Term("MEDIAN(" + integer + ")", Family.DECIMAL);
        };
    }
}
