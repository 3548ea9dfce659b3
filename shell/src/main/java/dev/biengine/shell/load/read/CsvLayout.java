package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedReader;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a CSV file shows of how it is written.
 *
 * @param spaced whether a space follows each delimiter
 */
record CsvLayout(long linesAbove, String delimiter, boolean spaced) {
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?");
    private static final Pattern BLANK_ROW = Pattern.compile("[\\s,;|\"]*");
    private static final int LOOK_AHEAD = 1 << 19;

    /** Leaves the reader at the start of the header. */
    static CsvLayout skipToHeader(BufferedReader text, InputFile file) throws IOException {
        String given = file.options().delimiter;
        String delimiter = "tab".equals(given) || "\\t".equals(given) ? "\t" : given;
        for (long above = 0; ; above++) {
            String line = peekLine(text);
            if (line == null) {
                throw noHeader(file);
            }
            Matcher hint = EXCEL_HINT.matcher(line);
            if (hint.matches()) {
                delimiter = delimiter == null ? hint.group(1) : delimiter;
            } else if (above >= file.options().skippedLines
                    && !BLANK_ROW.matcher(line).matches()) {
                String unquoted = line.replaceAll("\"[^\"]*\"?", "x");
                delimiter = delimiter == null ? commonestDelimiter(unquoted, file.place(above + 1)) : delimiter;
                int count = count(unquoted, delimiter);
                return new CsvLayout(above, delimiter, count > 0 && count(unquoted, delimiter + " ") == count);
            }
            text.readLine();
        }
    }

    static UserError noHeader(InputFile file) {
        return new UserError(file.path() + ": The file has no header and no rows");
    }

    private static @Nullable String peekLine(BufferedReader text) throws IOException {
        text.mark(2 * LOOK_AHEAD);
        String line = new BufferedReader(new BoundedReader(text, LOOK_AHEAD)).readLine();
        text.reset();
        return line;
    }

    private static String commonestDelimiter(String header, String place) {
        int most = DELIMITERS.stream()
                .mapToInt(delimiter -> count(header, delimiter))
                .max()
                .orElseThrow();
        List<String> best = DELIMITERS.stream()
                .filter(delimiter -> count(header, delimiter) == most)
                .toList();
        if (most > 0 && best.size() > 1) {
            throw new UserError(
                    place + ": The delimiter could be '" + String.join("' or '", best) + "'. Give --delimiter");
        }
        return best.get(0);
    }

    private static int count(String text, String part) {
        return text.split(Pattern.quote(part), -1).length - 1;
    }
}
