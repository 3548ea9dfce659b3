package dev.biengine.sqltests.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the statements of one of H2's test scripts. Its recorded answers are ignored. */
final class H2Script {
    private static final Pattern PARAMETER = Pattern.compile("\"[^\"]*\"|[^,\\s]+");

    record Statement(int line, String sql, List<@Nullable Object> parameters) {}

    private H2Script() {}

    static List<Statement> read(Path file) throws IOException {
        List<String> lines =
                Files.readAllLines(file).stream().map(String::strip).toList();
        List<Statement> statements = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.startsWith("@autocommit")) {
                statements.add(new Statement(index + 1, "SET AUTOCOMMIT " + line.endsWith("on"), List.of()));
            }
            if (line.isEmpty() || Stream.of("--", ">", "@").anyMatch(line::startsWith)) {
                continue;
            }
            text.append(line).append('\n');
            if (!line.endsWith(";")) {
                continue;
            }
            String sql = text.substring(0, text.length() - 2).strip();
            text.setLength(0);
            if (index + 1 < lines.size() && lines.get(index + 1).equals("{")) {
                for (index += 2; !lines.get(index).startsWith("}"); index++) {
                    if (!lines.get(index).startsWith(">")) {
                        statements.add(new Statement(index + 1, sql, parameters(lines.get(index))));
                    }
                }
            } else {
                statements.add(new Statement(index + 1, sql, List.of()));
            }
        }
        return statements;
    }

    private static List<@Nullable Object> parameters(String line) {
        return PARAMETER
                .matcher(line)
                .results()
                .map(MatchResult::group)
                .<@Nullable Object>map(text -> text.equalsIgnoreCase("null") ? null : text.replace("\"", ""))
                .toList();
    }
}
