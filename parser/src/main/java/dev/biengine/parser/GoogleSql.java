package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StatementSplitter;
import dev.biengine.parser.rewrite.QueryRewriter;
import dev.biengine.parser.statement.H2Statement;
import dev.biengine.parser.statement.Layout;
import dev.biengine.parser.statement.Statement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The second reading of a text that H2 has refused. */
public final class GoogleSql {
    /** A longer statement keeps H2's error, unread. */
    public static final int MAX_STATEMENT_LENGTH = 1 << 20;

    /** For parentheses and brackets, and for blocks. */
    public static final int MAX_NESTING = 200;

    private GoogleSql() {}

    /**
     * The first statement of a text.
     *
     * @param text that statement as it was written
     * @param rest the statements after it, to be parsed once it has run; null if there are none
     */
    public record Reading(
            Statement statement, String text, @Nullable String rest) {}

    /**
     * Empty if the text has no GoogleSQL form that could explain H2's refusal.
     *
     * @throws InvalidStatementException if the first statement is certainly GoogleSQL, and is wrong
     */
    public static Optional<Reading> read(String text, Catalog catalog) {
        StatementSplitter statements = new StatementSplitter(
                text.substring(0, Math.min(text.length(), MAX_STATEMENT_LENGTH + 1)), catalog.hasBracketNames());
        SourceStatement first = statements.next();
        if (first.end() > MAX_STATEMENT_LENGTH) {
            if (first.openedBlocks() > 0) {
                throw InvalidStatementException.tooLong();
            }
            return Optional.empty();
        }
        boolean more = text.length() > MAX_STATEMENT_LENGTH;
        boolean googleFollows = false;
        while (statements.hasNext() && !googleFollows) {
            SourceStatement next = statements.next();
            more |= !next.significant().isEmpty();
            googleFollows = next.google();
        }
        String rest = more ? text.substring(first.end()) : null;
        Optional<Statement> statement =
                first.openedBlocks() > 0 ? Optional.of(ScriptParser.parse(first, catalog)) : parse(first, catalog);
        if (statement.isEmpty() && googleFollows) {
            // H2 tokenizes the whole text first, so a later statement's quoting can make it refuse this one.
            statement = Optional.of(new H2Statement(first.text(), false));
        }
        return statement.map(found -> new Reading(found, first.text(), rest));
    }

    /**
     * What a DDL statement that H2 accepts means while a reservation exists. Empty if H2's meaning holds.
     *
     * @throws InvalidStatementException if it has another meaning, and is wrong
     */
    public static Optional<Statement> overrule(String statement, Catalog catalog) {
        if (statement.length() > MAX_STATEMENT_LENGTH) {
            return Optional.empty();
        }
        SourceStatement source = new StatementSplitter(statement, catalog.hasBracketNames()).next();
        return StatementParser.parse(source, catalog)
                .or(() -> CreateTableParser.parse(source, catalog, true))
                .or(() -> QueryRewriter.rewritePaths(source, catalog));
    }

    /** What {@link Layout#sql} has written. Empty for any other text. */
    public static Optional<Layout> readLayout(String text, H2Syntax syntax) {
        ParsedStatement clauses = new ParsedStatement(new StatementSplitter(text, false).next());
        try {
            return Optional.of(new LayoutParser(clauses, syntax)
                    .layout(clauses.parse(BiEngineParser::storedLayout).layout()));
        } catch (InvalidStatementException e) {
            return Optional.empty();
        }
    }

    /** Any statement but a block. Empty only for one in H2's lexical rules that has no GoogleSQL form. */
    static Optional<Statement> parse(SourceStatement statement, Catalog catalog) {
        return StatementParser.parse(statement, catalog)
                .or(() -> CreateTableParser.parse(statement, catalog, false))
                .or(() -> QueryRewriter.rewrite(statement, catalog));
    }
}
