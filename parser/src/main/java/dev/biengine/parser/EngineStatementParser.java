package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.grammar.BiEngineParser.AlterCapacityContext;
import dev.biengine.grammar.BiEngineParser.ArrayValueContext;
import dev.biengine.grammar.BiEngineParser.NullValueContext;
import dev.biengine.grammar.BiEngineParser.NumberValueContext;
import dev.biengine.grammar.BiEngineParser.OptionContext;
import dev.biengine.grammar.BiEngineParser.PathContext;
import dev.biengine.grammar.BiEngineParser.StatementContext;
import dev.biengine.grammar.BiEngineParser.ValueContext;
import dev.biengine.grammar.GoogleSqlLexer;
import dev.biengine.parser.statement.AlterCapacity;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.parser.statement.SetEngineMode;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.TablePath;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses {@code ALTER BI_CAPACITY} and {@code SET BI_ENGINE}, and checks all that needs no database. */
final class EngineStatementParser {
    private static final Pattern CAPACITY_PATH =
            Pattern.compile("(?i)(?:(?:(?<project>[^.]+)\\.)?region-(?<location>[a-z0-9-]+)\\.)?(?<name>[^.]+)");
    private static final double BYTES_PER_GIB = 1L << 30;

    private final String text;

    private EngineStatementParser(String text) {
        this.text = text;
    }

    static Statement parse(String text) {
        return new EngineStatementParser(text).statement();
    }

    private Statement statement() {
        BiEngineParser parser =
                new BiEngineParser(new CommonTokenStream(new GoogleSqlLexer(CharStreams.fromString(text))));
        parser.removeErrorListeners();
        parser.setErrorHandler(new StopAtFirstError());
        StatementContext statement;
        try {
            statement = parser.statement();
        } catch (ParseCancellationException e) {
            throw syntaxError((RecognitionException) Objects.requireNonNull(e.getCause()));
        }
        if (statement.alterCapacity() != null) {
            return alterCapacity(statement.alterCapacity());
        }
        String mode = statement.setEngineMode().engineMode.getText();
        return new SetEngineMode(EngineMode.valueOf(mode.toUpperCase(Locale.ROOT)));
    }

    private AlterCapacity alterCapacity(AlterCapacityContext statement) {
        String project = null;
        String location = null;
        if (statement.path() != null) {
            Matcher path = capacityPath(statement.path());
            project = path.group("project");
            location = path.group("location");
        }
        Long sizeBytes = null;
        List<TablePath> preferredTables = null;
        Set<String> given = new HashSet<>();
        for (OptionContext option : statement.option()) {
            String name = option.name().getText().toLowerCase(Locale.ROOT);
            if (!given.add(name)) {
                throw refused(option, "Option \"" + name + "\" is given twice");
            }
            switch (name) {
                case "size_gb" -> sizeBytes = sizeBytes(option.value());
                case "preferred_tables" -> preferredTables = preferredTables(option.value());
                default ->
                    throw refused(
                            option, "Unknown option \"" + name + "\"; the options are size_gb and preferred_tables");
            }
        }
        return new AlterCapacity(
                project, location == null ? null : location.toLowerCase(Locale.ROOT), sizeBytes, preferredTables);
    }

    private Matcher capacityPath(PathContext path) {
        String spelling = path.getText().replace("`", "");
        Matcher parts = CAPACITY_PATH.matcher(spelling);
        if (!parts.matches()) {
            throw refused(path, "Path \"" + spelling + "\" is not of the form [project.]region-<location>.default");
        }
        if (!parts.group("name").equalsIgnoreCase("default")) {
            throw refused(path, "The reservation is always named default, not \"" + parts.group("name") + "\"");
        }
        return parts;
    }

    private long sizeBytes(ValueContext value) {
        if (value instanceof NullValueContext) {
            return 0;
        }
        if (!(value instanceof NumberValueContext)) {
            throw refused(value, "size_gb must be a number or NULL");
        }
        double gibibytes = Double.parseDouble(value.getText());
        if (gibibytes < 0) {
            throw refused(value, "size_gb must not be negative, but is \"" + value.getText() + "\"");
        }
        double bytes = Math.ceil(gibibytes * BYTES_PER_GIB);
        if (bytes >= 0x1p63) {
            throw refused(value, "size_gb must be less than 8589934592, but is \"" + value.getText() + "\"");
        }
        return (long) bytes;
    }

    private List<TablePath> preferredTables(ValueContext value) {
        if (value instanceof NullValueContext) {
            return List.of();
        }
        if (!(value instanceof ArrayValueContext array)) {
            throw refused(value, "preferred_tables must be an array of strings or NULL");
        }
        return array.STRING().stream()
                .map(entry -> tablePath(entry.getSymbol()))
                .toList();
    }

    private TablePath tablePath(Token literal) {
        int position = position(literal);
        String entry = StringLiterals.decode(literal.getText(), position);
        return TablePath.parse(entry)
                .orElseThrow(() -> InvalidStatementException.refused(
                        "Preferred table \"" + entry + "\" is not of the form [project.]dataset.table", position));
    }

    private InvalidStatementException refused(ParserRuleContext culprit, String why) {
        return InvalidStatementException.refused(why, position(culprit.getStart()));
    }

    private InvalidStatementException syntaxError(RecognitionException error) {
        List<Integer> types = error.getExpectedTokens().toList();
        // Where a name fits, so do the keywords that are not reserved; listing them would mislead.
        boolean takesName = types.contains(GoogleSqlLexer.WORD);
        String expected = types.stream()
                .filter(type -> !takesName || type >= GoogleSqlLexer.WORD || type == GoogleSqlLexer.SET)
                .map(EngineStatementParser::describe)
                .collect(Collectors.joining(", "));
        return InvalidStatementException.expected(expected, position(error.getOffendingToken()));
    }

    private static String describe(int tokenType) {
        return switch (tokenType) {
            case Token.EOF -> "end of statement";
            case GoogleSqlLexer.WORD -> "name";
            case GoogleSqlLexer.BACKTICK_NAME -> "`name`";
            case GoogleSqlLexer.STRING -> "string";
            case GoogleSqlLexer.NUMBER -> "number";
            default -> GoogleSqlLexer.VOCABULARY.getDisplayName(tokenType).replace("'", "");
        };
    }

    private int position(Token token) {
        return text.offsetByCodePoints(0, token.getStartIndex());
    }

    /** Fails before an optional part is skipped, so that the error lists it among what was expected. */
    private static final class StopAtFirstError extends BailErrorStrategy {
        @Override
        public void sync(Parser parser) {
            if (!parser.isExpectedToken(parser.getInputStream().LA(1))) {
                recover(parser, new InputMismatchException(parser));
            }
        }
    }
}
