package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.parser.lexer.OwnStatement;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.parser.statement.SetEngineMode;
import dev.biengine.parser.statement.SetQueryCache;
import dev.biengine.parser.statement.SetRememberExpressions;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.TablePath;
import dev.biengine.parser.statement.ViewStatement;
import dev.biengine.parser.statement.Warm;
import java.util.Locale;
import java.util.Optional;

/** Recognises BI Engine's own statements by their first words, and hands each to its parser. */
final class StatementParser {
    private StatementParser() {}

    /** Empty if the statement is for H2 to parse. Called for the DDL that H2 accepts, too. */
    static Optional<Statement> parse(SourceStatement source, Catalog catalog) {
        return OwnStatement.of(source)
                .map(kind -> parse(kind, new ParsedStatement(source), catalog))
                .or(() -> ViewParser.parse(source, catalog));
    }

    private static Statement parse(OwnStatement kind, ParsedStatement statement, Catalog catalog) {
        return switch (kind) {
            case ALTER_CAPACITY -> CapacityParser.parse(statement);
            case SET_ENGINE_MODE -> {
                String mode = statement
                        .parse(BiEngineParser::setEngineMode)
                        .engineMode
                        .getText();
                yield new SetEngineMode(EngineMode.valueOf(mode.toUpperCase(Locale.ROOT)));
            }
            case SET_QUERY_CACHE ->
                new SetQueryCache(statement.parse(BiEngineParser::setQueryCache).TRUE() != null);
            case SET_REMEMBER_EXPRESSIONS ->
                new SetRememberExpressions(
                        statement.parse(BiEngineParser::setRememberExpressions).TRUE() != null);
            case WARM_CALL -> new Warm(argumentOfCall(statement));
            case REFRESH_CALL -> {
                TablePath view = argumentOfCall(statement);
                yield new ViewStatement.Refresh(catalog.resolve(view.dataset(), view.table()));
            }
        };
    }

    private static TablePath argumentOfCall(ParsedStatement statement) {
        return statement.tablePath(
                statement.parse(BiEngineParser::call).STRING().getSymbol());
    }
}
