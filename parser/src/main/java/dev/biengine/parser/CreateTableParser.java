package dev.biengine.parser;

import dev.biengine.grammar.BiEngineParser;
import dev.biengine.grammar.BiEngineParser.CreateTableContext;
import dev.biengine.grammar.BiEngineParser.OptionContext;
import dev.biengine.grammar.BiEngineParser.StringValueContext;
import dev.biengine.parser.lexer.DottedName;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.rewrite.QueryRewriter;
import dev.biengine.parser.rewrite.Span;
import dev.biengine.parser.rewrite.TokenEditor;
import dev.biengine.parser.statement.CreateTable;
import dev.biengine.parser.statement.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Parses the forms of {@code CREATE TABLE} that H2 lacks. */
final class CreateTableParser {
    private CreateTableParser() {}

    /**
     * Empty for any other statement.
     *
     * @param accepted whether H2 has accepted it, so that its expressions keep H2's meaning
     */
    static Optional<Statement> parse(SourceStatement source, Catalog catalog, boolean accepted) {
        if (!source.startsWith("CREATE") || !isOurs(source, accepted)) {
            return Optional.empty();
        }
        ParsedStatement statement = new ParsedStatement(source);
        CreateTableContext create = statement.parse(BiEngineParser::createTable);
        if (create.REPLACE() != null && create.EXISTS() != null) {
            throw statement.refused(create, "OR REPLACE and IF NOT EXISTS exclude each other");
        }
        QueryRewriter rewriter = new QueryRewriter(source, catalog);
        if (accepted) {
            // H2 resolves the columns of the query only when the statement runs.
            rewriter.editFields();
            rewriter.editPaths();
        } else {
            rewriter.editAll();
        }
        TokenEditor tokens = rewriter.finish();
        String head = "CREATE "
                + create.WORD().stream().map(TerminalNode::getText).collect(Collectors.joining(" "))
                + (create.EXISTS() == null ? " TABLE" : " TABLE IF NOT EXISTS");
        String columns = create.group() == null ? "" : tokens.render(span(create.group()));
        String rest = create.tableTail() == null
                ? ""
                : tokens.renderFrom(span(create.tableTail()).start());
        return Optional.of(new CreateTable(
                head,
                new DottedName(0, statement.tokens(create.path())).target(source.google(), catalog),
                columns + " " + rest,
                create.REPLACE() != null,
                new LayoutParser(statement, catalog).layout(create.layout()),
                description(statement, create)));
    }

    private static boolean isOurs(SourceStatement source, boolean accepted) {
        TokenEditor tokens = new TokenEditor(source.significant());
        boolean replace = tokens.is(1, "OR");
        int table = replace ? 3 : 1;
        while (tokens.isAny(table, Set.of("CACHED", "MEMORY", "LOCAL", "GLOBAL", "TEMP", "TEMPORARY"))) {
            table++;
        }
        if (!tokens.is(table, "TABLE") || (accepted && !replace)) {
            return false;
        }
        return replace
                || tokens.outermost(new Span(table + 2, tokens.size()))
                        .takeWhile(index -> !tokens.is(index, "AS"))
                        .anyMatch(index -> (tokens.is(index, "OPTIONS") && tokens.is(index + 3, "="))
                                || (tokens.isAny(index, Set.of("PARTITION", "CLUSTER")) && tokens.is(index + 1, "BY")));
    }

    private static @Nullable String description(ParsedStatement statement, CreateTableContext create) {
        OptionContext option = create.optionList() == null
                ? null
                : statement.options(create.optionList(), "description").get("description");
        if (option == null) {
            return null;
        }
        if (!(option.value() instanceof StringValueContext text)) {
            throw statement.refused(option.value(), "description must be a string");
        }
        return statement.string(text.getStart());
    }

    private static Span span(ParserRuleContext part) {
        return new Span(part.getStart().getTokenIndex(), part.getStop().getTokenIndex() + 1);
    }
}
