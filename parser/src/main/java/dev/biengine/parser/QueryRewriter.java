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

    /** Empty if the statement has no such form. */
    static Optional<H2Statement> rewrite(SourceStatement statement, H2Syntax syntax) {
        List<Lexeme> significant = statement.significant();
        TokenEditor tokens = new TokenEditor(significant);
        QueryOutline outline = new QueryOutline(significant);
        List<String> rowColumns = new FieldPaths(tokens, outline, syntax).rewrite();
        if (statement.google()) {
            rewriteStrings(tokens);
            for (RegionPath path : RegionPath.findAll(significant)) {
                tokens.replace(path.first(), path.last(), " INFORMATION_SCHEMA." + path.view() + " ");
            }
        } else if (rowColumns.isEmpty()) {
            return Optional.empty();
        }
        boolean certain = statement.google()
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
            if (token.kind() == Kind.STRING) {
                String value = StringLiterals.decode(token.text(), token.start());
                tokens.replace(index, index, "'" + value.replace("'", "''") + "'");
            }
        }
    }
}
