package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.parser.statement.SetEngineMode;
import dev.biengine.parser.statement.SetQueryCache;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.TablePath;
import dev.biengine.parser.statement.Warm;
import java.util.Locale;
import java.util.Optional;

/** Recognises BI Engine's own statements by their first words, and hands each to its parser. */
final class StatementParser {
    private StatementParser() {}

    /** Whether the statement is ours whatever follows, and so is written by GoogleSQL's lexical rules. */
    static boolean isAlwaysGoogleSql(SourceStatement statement) {
        return statement.startsWith("ALTER", "BI_CAPACITY")
                || statement.startsWith("SET", "BI_ENGINE")
                || statement.startsWith("SET", "BI_QUERY_CACHE")
                || isWarmCall(statement)
                || ViewParser.isRefreshCall(statement);
    }

    /** Empty if the statement is for H2 to parse. Called for the DDL that H2 accepts, too. */
    static Optional<Statement> parse(SourceStatement statement, Catalog catalog) {
        if (statement.startsWith("ALTER", "BI_CAPACITY")) {
            return Optional.of(CapacityParser.parse(statement));
        }
        if (statement.startsWith("SET", "BI_ENGINE")) {
            String mode = new ParsedStatement(statement)
                    .parse(BiEngineParser::setEngineMode)
                    .engineMode
                    .getText();
            return Optional.of(new SetEngineMode(EngineMode.valueOf(mode.toUpperCase(Locale.ROOT))));
        }
        if (statement.startsWith("SET", "BI_QUERY_CACHE")) {
            return Optional.of(new SetQueryCache(new ParsedStatement(statement)
                            .parse(BiEngineParser::setQueryCache)
                            .TRUE()
                    != null));
        }
        if (isWarmCall(statement)) {
            return Optional.of(new Warm(argumentOfCall(new ParsedStatement(statement))));
        }
        return ViewParser.parse(statement, catalog);
    }

    static TablePath argumentOfCall(ParsedStatement statement) {
        BiEngineParser.CallContext call = statement.parse(BiEngineParser::call);
        String text = statement.string(call.STRING().getSymbol());
        return TablePath.parse(text)
                .orElseThrow(
                        () -> statement.refused(call, "\"" + text + "\" is not of the form [project.]dataset.name"));
    }

    private static boolean isWarmCall(SourceStatement statement) {
        return statement.startsWith("CALL", "BI_ENGINE", ".", "WARM");
    }
}
