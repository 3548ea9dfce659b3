package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.grammar.BiEngineParser.OptionContext;
import dev.biengine.grammar.BiEngineParser.OptionListContext;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StringLiterals;
import dev.biengine.parser.statement.TablePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Runs the grammar over a statement in either dialect, and leads from its parse tree back to the text. */
final class ParsedStatement {
    /** The keywords and the punctuation. */
    private static final Map<String, Integer> FIXED_TOKENS = IntStream.rangeClosed(1, BiEngineParser.SYMBOL)
            .filter(type -> BiEngineParser.VOCABULARY.getLiteralName(type) != null)
            .boxed()
            .collect(Collectors.toMap(ParsedStatement::describe, type -> type));

    private final SourceStatement source;
    private final List<Lexeme> tokens;

    ParsedStatement(SourceStatement source) {
        this.source = source;
        this.tokens = source.significant();
    }

    /** Throws a syntax error unless the statement matches the rule. */
    <T extends ParserRuleContext> T parse(Function<BiEngineParser, T> rule) {
        source.checkNesting();
        List<Token> typed = new ArrayList<>();
        tokens.forEach(token -> typed.add(new CommonToken(typeOf(token), token.text())));
        typed.add(new CommonToken(Token.EOF, ""));
        BiEngineParser parser = new BiEngineParser(new CommonTokenStream(new ListTokenSource(typed)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new StopAtFirstError());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        try {
            return rule.apply(parser);
        } catch (ParseCancellationException e) {
            throw syntaxError((RecognitionException) Objects.requireNonNull(e.getCause()));
        }
    }

    /** The significant tokens of a part. */
    List<Lexeme> tokens(ParserRuleContext part) {
        return tokens.subList(part.getStart().getTokenIndex(), part.getStop().getTokenIndex() + 1);
    }

    /** A part that is not empty, as it was written. */
    String text(ParserRuleContext part) {
        List<Lexeme> run = tokens(part);
        return source.text(run.get(0).start(), run.get(run.size() - 1).end());
    }

    /** The value of a STRING. */
    String string(Token literal) {
        return StringLiterals.decode(tokens.get(literal.getTokenIndex()));
    }

    /** The value of a STRING that must name a table or a view. */
    TablePath tablePath(Token literal) {
        String text = string(literal);
        return TablePath.parse(text)
                .orElseThrow(() -> InvalidStatementException.refused(
                        "\"" + text + "\" is not of the form [project.]dataset.table", position(literal)));
    }

    /** The options by their names in lower case, in order. Refuses a name that is repeated or not among the known. */
    Map<String, OptionContext> options(OptionListContext list, String... known) {
        Map<String, OptionContext> options = new LinkedHashMap<>();
        for (OptionContext option : list.option()) {
            String name = option.name().getText().toLowerCase(Locale.ROOT);
            if (!List.of(known).contains(name)) {
                throw refused(
                        option, "Unknown option \"" + name + "\"; the options are " + String.join(" and ", known));
            }
            if (options.put(name, option) != null) {
                throw refused(option, "Option \"" + name + "\" is given twice");
            }
        }
        return options;
    }

    InvalidStatementException refused(ParserRuleContext culprit, String why) {
        return InvalidStatementException.refused(why, position(culprit.getStart()));
    }

    int position(Token token) {
        return token.getType() == Token.EOF
                ? source.textEnd()
                : tokens.get(token.getTokenIndex()).start();
    }

    private static int typeOf(Lexeme token) {
        return switch (token.kind()) {
            case WORD, SYMBOL ->
                FIXED_TOKENS.getOrDefault(
                        token.upperCase(), token.kind() == Kind.WORD ? BiEngineParser.WORD : BiEngineParser.SYMBOL);
            case QUOTED_NAME -> BiEngineParser.QUOTED_NAME;
            case BACKTICK_NAME -> BiEngineParser.BACKTICK_NAME;
            case STRING -> BiEngineParser.H2_STRING;
            case GOOGLE_STRING -> BiEngineParser.STRING;
            case NUMBER -> BiEngineParser.NUMBER;
            case UNTERMINATED, COMMENT, SPACE -> BiEngineParser.UNTERMINATED;
        };
    }

    private InvalidStatementException syntaxError(RecognitionException error) {
        List<Integer> types = error.getExpectedTokens().toList();
        return InvalidStatementException.expected(describeAll(types), position(error.getOffendingToken()));
    }

    /** Where a name or an expression fits, so do most keywords; listing them would mislead. */
    private static String describeAll(List<Integer> types) {
        if (types.contains(BiEngineParser.SYMBOL)) {
            boolean parenthesis = types.contains(BiEngineParser.CLOSE_PARENTHESIS);
            boolean bracket = types.contains(BiEngineParser.CLOSE_BRACKET);
            if (types.contains(BiEngineParser.SEMICOLON)) {
                return ";";
            }
            // Only a statement for H2 may start with any token at all.
            return parenthesis && bracket ? "a statement, END" : parenthesis ? ")" : bracket ? "]" : "an expression";
        }
        boolean takesName = types.contains(BiEngineParser.BY) && types.contains(BiEngineParser.WORD);
        return types.stream()
                .filter(type -> type != BiEngineParser.QUOTED_NAME)
                .filter(type -> !takesName || type >= BiEngineParser.WORD || type == BiEngineParser.SET)
                .map(ParsedStatement::describe)
                .collect(Collectors.joining(", "));
    }

    private static String describe(int tokenType) {
        return switch (tokenType) {
            case Token.EOF -> "end of statement";
            case BiEngineParser.WORD -> "name";
            case BiEngineParser.BACKTICK_NAME -> "`name`";
            case BiEngineParser.STRING -> "string";
            case BiEngineParser.NUMBER -> "number";
            default -> BiEngineParser.VOCABULARY.getDisplayName(tokenType).replace("'", "");
        };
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
