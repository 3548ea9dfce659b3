package dev.biengine.benchmarks.workload;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.tools.Csv;
import org.h2.util.Utils;

/**
 * Expressions for the functions, operators and casts in H2's reference, from {@code functions.txt}.
 *
 * @param topics those that have expressions, or a reason to have none
 */
public record FunctionCatalogue(Set<String> topics, List<Expression> expressions) {
    private static final Pattern SCALAR_SECTIONS =
            Pattern.compile("Functions .*|.*Data Types|Datetime fields|Other Grammar");
    private static final Pattern HEADING = Pattern.compile("\\[(.+?)]( .+)?");
    private static final Pattern SPELLINGS = Pattern.compile("(.+?)(?: ([=~])> (.+))?");

    /**
     * An expression over the columns of {@link Sample}.
     *
     * @param duckDb DuckDB's spelling, if it has one
     * @param hasSameValues whether that gives H2's values
     */
    public record Expression(String topic, String sql, Optional<String> duckDb, boolean hasSameValues) {}

    public static FunctionCatalogue read() throws IOException {
        Set<String> topics = new HashSet<>();
        List<Expression> expressions = new ArrayList<>();
        List<String> current = List.of();
        for (String line : Resources.readLines(
                Resources.getResource(FunctionCatalogue.class, "functions.txt"), StandardCharsets.UTF_8)) {
            Matcher heading = HEADING.matcher(line);
            Matcher spellings = SPELLINGS.matcher(line);
            if (heading.matches()) {
                current = Splitter.on("; ").splitToList(heading.group(1));
                if (heading.group(2) != null) {
                    topics.addAll(current);
                }
            } else if (!line.startsWith("#") && spellings.matches()) {
                topics.addAll(current);
                Optional<String> duckDb = Optional.of(spellings.group(3) == null ? line : spellings.group(3))
                        .filter(sql -> !sql.equals("none"));
                expressions.add(new Expression(
                        String.join("; ", current),
                        spellings.group(1),
                        duckDb,
                        duckDb.isPresent() && !"~".equals(spellings.group(2))));
            }
        }
        return new FunctionCatalogue(topics, expressions);
    }

    /** The topics of H2's HELP that may be about scalar expressions. */
    public static Set<String> topicsOfH2() throws IOException, SQLException {
        Csv csv = new Csv();
        csv.setLineCommentCharacter('#');
        String help = new String(Utils.getResource("/org/h2/res/help.csv"), StandardCharsets.UTF_8);
        Set<String> topics = new HashSet<>();
        try (ResultSet topic = csv.read(new StringReader(help), null)) {
            while (topic.next()) {
                if (SCALAR_SECTIONS.matcher(topic.getString("SECTION")).matches()) {
                    topics.add(topic.getString("TOPIC"));
                }
            }
        }
        return topics;
    }
}
