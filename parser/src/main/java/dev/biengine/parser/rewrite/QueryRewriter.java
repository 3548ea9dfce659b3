package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StringLiterals;
import dev.biengine.parser.statement.H2Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Rewrites the GoogleSQL forms in a statement to H2's, token by token, so that no literal changes its value. */
public final class QueryRewriter {
    /** The ROW columns of JOBS. Reading a field of one is certainly no misspelt table alias. */
    private static final Set<String> SYSTEM_ROW_COLUMNS =
            Set.of("bi_engine_statistics", "error_result", "materialized_view_statistics");

    private final SourceStatement statement;
    private final Catalog catalog;
    private final TokenEditor tokens;
    private final QueryOutline outline;
    /** Whether a form was found that H2's dialect does not have. */
    private boolean certain;
    /** Whether one was found that may as well be a mistake in H2's dialect. */
    private boolean possible;

    public QueryRewriter(SourceStatement statement, Catalog catalog) {
        statement.checkNesting();
        this.statement = statement;
        this.catalog = catalog;
        tokens = new TokenEditor(statement.significant());
        outline = new QueryOutline(tokens);
        certain = statement.google();
    }

    /** Only its dotted backtick names. Empty if it has none. */
    public static Optional<H2Statement> rewritePaths(SourceStatement statement, Catalog catalog) {
        if (!statement.text().contains("`")) {
            return Optional.empty();
        }
        QueryRewriter rewriter = new QueryRewriter(statement, catalog);
        return rewriter.editPaths()
                ? Optional.of(new H2Statement(rewriter.finish().render(), false))
                : Optional.empty();
    }

    /** Empty if the statement has no such form. */
    public static Optional<H2Statement> rewrite(SourceStatement statement, Catalog catalog) {
        if (!statement.google() && statement.tooDeepAt().isPresent()) {
            return Optional.empty();
        }
        QueryRewriter rewriter = new QueryRewriter(statement, catalog);
        rewriter.editAll();
        if (!rewriter.certain && !rewriter.possible) {
            return Optional.empty();
        }
        try {
            return Optional.of(new H2Statement(rewriter.finish().render(), !rewriter.certain));
        } catch (InvalidStatementException e) {
            if (rewriter.certain) {
                throw e;
            }
            return Optional.empty();
        }
    }

    public boolean editPaths() {
        return new TableNames(tokens, outline, catalog, statement.google()).rewrite();
    }

    public void editFields() {
        List<String> rowColumns = new FieldPaths(tokens, outline, catalog).rewrite();
        possible |= !rowColumns.isEmpty();
        certain |= rowColumns.stream().anyMatch(name -> SYSTEM_ROW_COLUMNS.contains(name.toLowerCase(Locale.ROOT)));
    }

    public void editAll() {
        editLiterals();
        editFields();
        certain |= new FunctionCalls(tokens, outline, catalog).rewrite();
        certain |= new TypeNames(tokens, outline, catalog).rewrite();
        certain |= new ArrayForms(tokens).rewrite();
        Unnesting unnesting = new Unnesting(tokens, outline, catalog);
        possible |= unnesting.rewrite();
        certain |= unnesting.readsColumn();
        certain |= editPaths();
        labelVariables();
    }

    /** H2 would label the column with the value. */
    private void labelVariables() {
        outline.blocks().stream()
                .flatMap(block -> block.selected.stream())
                .filter(item -> item.size() == 1
                        && catalog.isVariable(tokens.get(item.start()).text()))
                .forEach(item -> tokens.aliasAsItself(item.start()));
    }

    /** Adds what holds in every GoogleSQL statement. */
    public TokenEditor finish() {
        outline.blocks().forEach(new GroupByOrdinals(tokens, outline, catalog)::rewrite);
        return tokens;
    }

    /** Parameters get their numbers, since other edits move and copy them. */
    private void editLiterals() {
        int parameters = 0;
        for (int index = 0; index < tokens.size(); index++) {
            Lexeme token = tokens.get(index);
            if (token.kind() == Kind.UNTERMINATED && statement.google()) {
                throw InvalidStatementException.expected("a closing quote", token.start());
            }
            if (token.kind() == Kind.GOOGLE_STRING) {
                tokens.replace(index, index, StringLiterals.quote(StringLiterals.decode(token)));
            } else if (token.is("?")
                    && (index + 1 == tokens.size() || tokens.get(index + 1).kind() != Kind.NUMBER)) {
                tokens.replace(index, index, "?" + ++parameters + " ");
            }
        }
    }
}
