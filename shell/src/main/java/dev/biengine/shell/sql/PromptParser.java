package dev.biengine.shell.sql;

import dev.biengine.parser.ScriptPiece;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import sqlline.SqlLine;
import sqlline.SqlLineParser;

/** Decides by BI Engine's own lexical rules whether Enter ends the input. SQLLine knows no blocks or triple quotes. */
final class PromptParser extends SqlLineParser {
    private static final Pattern COMMAND = Pattern.compile("(?is)\\s*(!.*|(\\?|help|quit|exit);?\\s*)");
    private static final String CONTINUATION = "      ...";

    PromptParser(SqlLine sqlLine) {
        super(sqlLine);
    }

    static boolean isCommand(String line) {
        return COMMAND.matcher(line).matches();
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.SECONDARY_PROMPT
                || (context == ParseContext.ACCEPT_LINE
                        && !isCommand(line)
                        && !ScriptPiece.split(line).allMatch(ScriptPiece::complete))) {
            throw new EOFError(-1, -1, "The statement goes on", CONTINUATION);
        }
        return context == ParseContext.ACCEPT_LINE
                ? new ArgumentList(line, List.of(line), 0, cursor, cursor, null, cursor, line.length())
                : super.parse(line, cursor, context);
    }
}
