package dev.biengine.benchmarks.workload;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query of a workload, known by its number there.
 *
 * @param template SQL in which {@code {{a|b|c}}} stands for a literal that changes from run to run, and
 *     {@code <[a ~ b]>} for what H2 spells as a and DuckDB as b
 */
public record Query(int number, String template) {
    private static final Pattern ALTERNATIVES = Pattern.compile("\\{\\{(.*?)}}");
    private static final Pattern SPELLINGS = Pattern.compile("<\\[(.*?)\\s~\\s(.*?)]>", Pattern.DOTALL);

    /** The queries of a resource beside this class, which end with semicolons, numbered from one. */
    public static List<Query> readAll(String resource) throws IOException {
        String text = Resources.toString(Resources.getResource(Query.class, resource), StandardCharsets.UTF_8);
        List<Query> queries = new ArrayList<>();
        Splitter.on(';')
                .trimResults()
                .omitEmptyStrings()
                .split(text.replaceAll("(?m)^--.*\n", ""))
                .forEach(sql -> queries.add(new Query(queries.size() + 1, sql)));
        return queries;
    }

    public String name() {
        return "Q" + number;
    }

    /** The text for a run, counted from zero. */
    public String sql(int run) {
        return withLiterals(h2Template(), run);
    }

    public String duckDbSql(int run) {
        return withLiterals(SPELLINGS.matcher(template).replaceAll("$2"), run);
    }

    /** The text with a parameter for each literal that changes. Those must be strings or whole numbers. */
    public String withParameters() {
        return ALTERNATIVES.matcher(h2Template()).replaceAll("?");
    }

    public List<Object> parameters(int run) {
        return ALTERNATIVES
                .matcher(h2Template())
                .results()
                .map(match -> literal(match, run))
                .<Object>map(
                        text -> text.startsWith("'") ? text.substring(1, text.length() - 1) : Integer.valueOf(text))
                .toList();
    }

    private String h2Template() {
        return SPELLINGS.matcher(template).replaceAll("$1");
    }

    private static String withLiterals(String text, int run) {
        return ALTERNATIVES.matcher(text).replaceAll(match -> Matcher.quoteReplacement(literal(match, run)));
    }

    private static String literal(MatchResult alternatives, int run) {
        String[] literals = alternatives.group(1).split("\\|", -1);
        return literals[run % literals.length];
    }
}
