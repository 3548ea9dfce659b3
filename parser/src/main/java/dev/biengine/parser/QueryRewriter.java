package dev.biengine.parser;

import dev.biengine.parser.Lexeme.Kind;
import dev.biengine.parser.statement.H2Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Rewrites the GoogleSQL forms in a statement to H2's, token by token, so that no literal changes its value. */
final class QueryRewriter {
    /** The ROW columns of JOBS. Reading a field of one is certainly no misspelt table alias. */
    private static final Set<String> SYSTEM_ROW_COLUMNS =
            Set.of("bi_engine_statistics", "error_result", "materialized_view_statistics");

    private QueryRewriter() {}

    /** Only its dotted backtick names. Empty if it has none. */
    static Optional<H2Statement> rewritePaths(SourceStatement statement, Catalog catalog) {
        TokenEditor tokens = new TokenEditor(statement.significant());
        boolean found = new TableNames(tokens, new QueryOutline(tokens.all()), catalog, false).rewrite();
        return found ? Optional.of(new H2Statement(tokens.render(), false)) : Optional.empty();
    }

    /** Empty if the statement has no such form. */
    static Optional<H2Statement> rewrite(SourceStatement statement, Catalog syntax) {
        TokenEditor tokens = new TokenEditor(statement.significant());
        QueryOutline outline = new QueryOutline(tokens.all());
        List<String> rowColumns = new FieldPaths(tokens, outline, syntax).rewrite();
        boolean paths = new TableNames(tokens, outline, syntax, statement.google()).rewrite();
        if (statement.google()) {
            rewriteStrings(tokens);
        } else if (rowColumns.isEmpty() && !paths) {
            return Optional.empty();
        }
        boolean certain = statement.google()
                || paths
                || rowColumns.stream().anyMatch(name -> SYSTEM_ROW_COLUMNS.contains(name.toLowerCase(Locale.ROOT)));
        try {
            outline.blocks().forEach(new GroupByOrdinals(tokens, syntax)::rewrite);
        } catch (InvalidStatementException e) {
            if (certain) {
                throw e;
            }
            return Optional.empty();
        }
        return Optional.of(new H2Statement(tokens.render(), !certain));
    }

    private static void rewriteStrings(TokenEditor tokens) {
        for (int index = 0; index < tokens.size(); index++) {
            Lexeme token = tokens.get(index);
            if (token.kind() == Kind.UNTERMINATED) {
                throw InvalidStatementException.expected("a closing quote", token.start());
            }
            if (token.kind() == Kind.GOOGLE_STRING) {
                String value = StringLiterals.decode(token.text(), token.start());
                tokens.replace(index, index, "'" + value.replace("'", "''") + "'");
            }
        }
    }
}
