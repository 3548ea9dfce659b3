package dev.biengine.sqltests.random;

import dev.biengine.tools.answer.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A generated query.
 *
 * @param bindings for each execution, the parameters' values as SQL; one empty text if there are no parameters
 */
record Query(String sql, List<String> bindings, Tolerance tolerance) {
    private static final Pattern PARAMETER = Pattern.compile("«(.*?)¦(.*?)»");

    /** Marks a parameter in a query's text, with its values in the first and the second execution. */
    static String parameter(String first, String second) {
        return "«" + first + "¦" + second + "»";
    }

    /** Numbers the marked parameters. Equal marks get one number, so that GROUP BY can repeat an expression. */
    static Query of(String marked, Tolerance tolerance) {
        List<List<String>> parameters = new ArrayList<>();
        String sql = PARAMETER.matcher(marked).replaceAll(mark -> {
            List<String> values = List.of(mark.group(1), mark.group(2));
            if (!parameters.contains(values)) {
                parameters.add(values);
            }
            return "?" + (parameters.indexOf(values) + 1);
        });
        List<String> bindings = Stream.of(0, 1)
                .map(run -> parameters.stream().map(values -> values.get(run)).collect(Collectors.joining(", ")))
                .distinct()
                .toList();
        return new Query(sql, bindings, tolerance);
    }

    String asGoldenCheck() {
        String options =
                (sql.contains("ORDER BY") ? "" : " unordered") + (tolerance == Tolerance.EXACT ? "" : " approximate");
        return bindings.stream()
                .map(binding -> options + (binding.isEmpty() ? "" : " bind " + binding))
                .collect(Collectors.joining("\n!again", sql + ";\n!check", "\n"));
    }
}
