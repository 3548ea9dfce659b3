package dev.biengine.parser;

import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StatementSplitter;
import dev.biengine.parser.statement.Statement;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a script needs beside its parse: finding its end in a stream, and reading its steps when their turn comes. */
public final class Scripts {

    private static final String GAP = "(?:[\\x00- \\p{Z}\\uFEFF]++|(?:--|//|#).*+|(?s:/\\*.*?\\*/))*+";
    private static final Pattern START = Pattern.compile(
            GAP + "BEGIN\\b(?:\\s*+#|" + GAP + "(?!(?:" + String.join("|", SourceStatement.TRANSACTION_WORDS)
                    + ")\\b)[\\p{L}(])",
            Pattern.CASE_INSENSITIVE);

    private Scripts() {}

    /** Whether a text opens a block. Quick, as it is asked of every statement that H2 cuts from a stream. */
    public static boolean opensBlock(String text) {
        return START.matcher(text).lookingAt();
    }

    /** The index of the semicolon after the block that the text opens; -1 if the text ends first. */
    public static int endOfBlock(String text) {
        SourceStatement block = new StatementSplitter(text, false).next();
        return block.endsWithSemicolon() ? block.textEnd() : -1;
    }

    /** The statement of a step, or a query made of its expressions. */
    public static Statement readStep(String text, Catalog catalog) {
        return GoogleSql.parse(StatementSplitter.insideScript(text).nextPiece(), catalog)
                .orElseThrow();
    }

    /**
     * The statement of {@code EXECUTE IMMEDIATE}. Each {@code ?} and {@code @name} in it becomes the variable that
     * {@link #argumentVariable} names.
     *
     * @param arguments their names, or null for those that are taken by position
     */
    public static Statement readDynamic(String text, List<@Nullable String> arguments, Catalog catalog) {
        if (text.length() > GoogleSql.MAX_STATEMENT_LENGTH) {
            throw InvalidStatementException.tooLong();
        }
        StatementSplitter statements = StatementSplitter.insideScript(text);
        SourceStatement statement = statements.nextPiece();
        if (opensBlock(text) || statement.startsWith("EXECUTE") || statement.startsWith("DECLARE")) {
            throw InvalidStatementException.refused("EXECUTE IMMEDIATE cannot run a script's own statements", 0);
        }
        while (statements.hasNext()) {
            List<Lexeme> more = statements.nextPiece().significant();
            if (!more.isEmpty()) {
                throw InvalidStatementException.refused(
                        "EXECUTE IMMEDIATE runs one statement", more.get(0).start());
            }
        }
        return readStep(withArguments(statement.lexemes(), arguments), catalog);
    }

    public static String argumentVariable(int index) {
        return "ARGUMENT$" + (index + 1);
    }

    /** An {@code @name} that is no argument's is one of H2's session variables. */
    private static String withArguments(List<Lexeme> lexemes, List<@Nullable String> arguments) {
        StringBuilder text = new StringBuilder();
        int positional = 0;
        int index = 0;
        while (index < lexemes.size()) {
            Lexeme lexeme = lexemes.get(index++);
            boolean mayBeNamed = lexeme.is("@")
                    && index < lexemes.size()
                    && lexemes.get(index).kind() == Kind.WORD;
            int named = mayBeNamed ? arguments.indexOf(lexemes.get(index).upperCase()) : -1;
            if (named >= 0) {
                text.append(' ').append(argumentVariable(named));
                index++;
            } else if (lexeme.is("?")) {
                text.append(' ').append(argumentVariable(positional++)).append(' ');
            } else {
                text.append(lexeme.text());
            }
        }
        long unnamed = arguments.stream().takeWhile(Objects::isNull).count();
        if (positional != unnamed || arguments.stream().skip(unnamed).anyMatch(Objects::isNull)) {
            throw InvalidStatementException.refused(
                    "The statement has " + positional + " ? and USING must start with as many values without a name",
                    0);
        }
        return text.toString();
    }
}
