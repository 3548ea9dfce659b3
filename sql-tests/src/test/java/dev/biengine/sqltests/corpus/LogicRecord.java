package dev.biengine.sqltests.corpus;

import dev.biengine.tools.answer.Answer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A statement or query of a sqllogictest file.
 *
 * @param sortsValues whether the recorded values are sorted one by one, and not as rows
 * @param recorded the answer's values, or one line with their hash
 */
record LogicRecord(boolean isQuery, String sql, boolean sortsValues, List<String> recorded) {
    /** Leaves out what is meant for one other database only. */
    static Stream<LogicRecord> parse(String file) {
        return Stream.of(file.replace("\r", "").split("\n\n"))
                .filter(text -> !text.startsWith("onlyif"))
                .map(text -> text.lines()
                        .dropWhile(line -> !line.startsWith("query") && !line.startsWith("statement"))
                        .toList())
                .filter(lines -> !lines.isEmpty())
                .map(LogicRecord::of);
    }

    private static LogicRecord of(List<String> lines) {
        int rule = lines.contains("----") ? lines.indexOf("----") : lines.size();
        return new LogicRecord(
                lines.get(0).startsWith("query"),
                String.join("\n", lines.subList(1, rule)).strip(),
                lines.get(0).contains("valuesort"),
                lines.subList(Math.min(rule + 1, lines.size()), lines.size()));
    }

    /** For a query of integers and text whose order is free. */
    boolean isRecorded(Answer answer) throws NoSuchAlgorithmException {
        Stream<List<String>> rows = answer.rows().stream()
                .map(row -> row.stream()
                        .map(value -> Objects.toString(value, "NULL"))
                        .toList());
        List<String> values = sortsValues
                ? rows.flatMap(List::stream).sorted().toList()
                : rows.sorted(Comparator.comparing(row -> String.join("\0", row)))
                        .flatMap(List::stream)
                        .toList();
        byte[] text = (String.join("\n", values) + "\n").getBytes(StandardCharsets.UTF_8);
        String hash = HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text));
        return recorded.equals(values) || recorded.equals(List.of(values.size() + " values hashing to " + hash));
    }
}
