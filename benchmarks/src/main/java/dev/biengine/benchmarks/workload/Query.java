package dev.biengine.benchmarks.workload;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query of a workload, known by its number there.
 *
 * @param template SQL in which {@code {{a|b|c}}} stands for a literal that changes from run to run
 */
public record Query(int number, String template) {
    private static final Pattern ALTERNATIVES = Pattern.compile("\\{\\{(.*?)}}");

    /** The queries of a resource beside this class, which end with semicolons, numbered from one. */
    static List<Query> readAll(String resource) throws IOException {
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
        return ALTERNATIVES.matcher(template).replaceAll(match -> {
            String[] literals = match.group(1).split("\\|", -1);
            return Matcher.quoteReplacement(literals[run % literals.length]);
        });
    }
}
