package dev.biengine.parser.rewrite;

import dev.biengine.parser.H2Syntax;
import dev.biengine.parser.rewrite.QueryOutline.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Gives the fields of a ROW the parentheses that H2 needs, and in a select list the name that BigQuery gives them.
 *
 * <pre>
 * SELECT j.error_result.reason FROM jobs j   becomes   SELECT (j.error_result).reason AS reason FROM jobs j
 * </pre>
 */
final class FieldPaths {
    /** In some of H2's modes, these follow the name of a sequence. */
    private static final Set<String> SEQUENCE_VALUES = Set.of("NEXTVAL", "CURRVAL");

    private final TokenEditor tokens;
    private final QueryOutline outline;
    private final H2Syntax syntax;
    private final BitSet pathStarts = new BitSet();

    FieldPaths(TokenEditor tokens, QueryOutline outline, H2Syntax syntax) {
        this.tokens = tokens;
        this.outline = outline;
        this.syntax = syntax;
    }

    /** Returns the names of the columns whose fields are read. */
    List<String> rewrite() {
        List<String> columns = new ArrayList<>();
        for (int first = 0; first < tokens.size(); first++) {
            if (outline.isInExpression(first) && tokens.get(first).isName() && !tokens.is(first - 1, ".")) {
                int last = endOfChain(first);
                boolean functionOrWildcard = tokens.is(last + 1, "(") || tokens.is(last + 1, ".");
                boolean noField = last == first || functionOrWildcard || tokens.isAny(last, SEQUENCE_VALUES);
                int column = noField ? last : columnIn(first, last);
                if (column < last) {
                    tokens.parenthesize(first, column);
                    pathStarts.set(first);
                    columns.add(tokens.get(column).name());
                }
            }
        }
        for (Block block : outline.blocks()) {
            block.selected.stream().filter(this::isBarePath).forEach(item -> tokens.aliasAsItself(item.end() - 1));
        }
        return columns;
    }

    private int endOfChain(int first) {
        int last = first;
        while (tokens.is(last + 1, ".")
                && last + 2 < tokens.size()
                && tokens.get(last + 2).isName()) {
            last += 2;
        }
        return last;
    }

    /** The token that names the column in {@code [[[catalog.]schema.]table.]column[.field…]}; dots are tokens too. */
    private int columnIn(int first, int last) {
        if (first + 4 <= last && isSchema(first) && isTable(first + 2)) {
            return first + 4;
        }
        if (isTable(first)) {
            return first + 2;
        }
        if (isSchema(first)) {
            // A constant, a sequence or a domain.
            return last;
        }
        return first + 6 <= last && isSchema(first + 2) && isTable(first + 4) ? first + 6 : first;
    }

    /** Whether the item is a rewritten path, perhaps with subscripts, that ends in a field. */
    private boolean isBarePath(Span item) {
        if (!pathStarts.get(item.start())) {
            return false;
        }
        int depth = 0;
        for (int index = item.start() + 1; index < item.end(); index++) {
            depth += tokens.is(index, "[") ? 1 : 0;
            if (depth == 0 && !tokens.is(index, ".") && !tokens.is(index - 1, ".")) {
                return false;
            }
            depth -= tokens.is(index, "]") ? 1 : 0;
        }
        return tokens.is(item.end() - 2, ".") && tokens.get(item.end() - 1).isName();
    }

    private boolean isSchema(int index) {
        return syntax.isSchema(tokens.get(index).name());
    }

    private boolean isTable(int index) {
        return outline.namesTable(tokens.get(index).name());
    }
}
