package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.lexer.Lexeme;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * As much of a statement's structure as rewriting needs: which tokens belong to expressions, which names stand for
 * tables, and the clauses of each SELECT. H2 does the real parsing, so any tokens are accepted.
 */
final class QueryOutline {
    /** One SELECT, with the items of its clauses. */
    static final class Block {
        final List<Span> selected = new ArrayList<>();
        final List<Span> grouped = new ArrayList<>();
        final List<Span> ordered = new ArrayList<>();
        /** None or one. */
        final List<Span> where = new ArrayList<>();

        final int start;
        int end;
        /** The index of its FROM; -1 without one. */
        int from = -1;

        private Block(int start) {
            this.start = start;
        }
    }

    private enum Clause {
        /** Outside any query, where the target of a write is named. */
        STATEMENT,
        /** A list of column names or definitions. */
        COLUMNS,
        SELECT,
        FROM,
        JOIN_CONDITION,
        WHERE,
        GROUP_BY,
        ORDER_BY,
        EXPRESSION
    }

    /** One level of parentheses or brackets. */
    private static final class Level {
        final @Nullable Block enclosing;
        Clause clause;

        @Nullable
        Block own;

        int itemStart;

        Level(Clause clause, @Nullable Block enclosing) {
            this.clause = clause;
            this.enclosing = enclosing;
        }

        @Nullable
        Block block() {
            return own != null ? own : enclosing;
        }
    }

    private record Place(Clause clause, @Nullable Block block) {}

    private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", ",", "(");

    private final TokenEditor tokens;
    private final List<Place> places = new ArrayList<>();
    private final Set<String> tableNames = new HashSet<>();
    private final Map<String, Set<@Nullable Block>> columnDefinitions = new HashMap<>();
    private final List<Block> blocks = new ArrayList<>();
    private final Deque<Level> outerLevels = new ArrayDeque<>();
    private Level level = new Level(Clause.STATEMENT, null);

    QueryOutline(TokenEditor tokens) {
        this.tokens = tokens;
        for (int index = 0; index < tokens.size(); index++) {
            read(index);
        }
        endBlock(tokens.size());
    }

    boolean isInExpression(int index) {
        return !isAmongTables(index) && !isInColumnList(index);
    }

    boolean isInColumnList(int index) {
        return places.get(index).clause() == Clause.COLUMNS;
    }

    /** Whether a name here is that of a table or its alias. */
    boolean isAmongTables(int index) {
        return isTarget(index) || places.get(index).clause() == Clause.FROM;
    }

    /** Whether the token is outside any query, where a statement names what it writes to. */
    boolean isTarget(int index) {
        return places.get(index).clause() == Clause.STATEMENT;
    }

    /** Whether a FROM clause or the target of a write has this name, for a table, an alias or a schema. */
    boolean namesTable(String name) {
        return tableNames.contains(name.toUpperCase(Locale.ROOT));
    }

    /** Whether a table has a column of this name, or the statement seems to define one outside the block. */
    boolean mayBeColumn(Lexeme name, Block block, Catalog catalog) {
        return columnDefinitions.getOrDefault(name.name().toUpperCase(Locale.ROOT), Set.of()).stream()
                        .anyMatch(definer -> !block.equals(definer))
                || catalog.hasColumn(name.storedName(catalog));
    }

    List<Block> blocks() {
        return blocks;
    }

    /** The innermost one; null outside any, and in one whose parenthesis is never closed. */
    @Nullable
    Block blockOf(int index) {
        Block block = places.get(index).block();
        return block == null || block.end == 0 ? null : block;
    }

    /** The index of the item's {@code *}, which may follow a table's name; -1 if it has none. */
    int starOf(Span item) {
        int star = item.start() + (tokens.is(item.start() + 1, ".") ? 2 : 0);
        return tokens.is(star, "*") ? star : -1;
    }

    private void read(int index) {
        Lexeme token = tokens.get(index);
        if (token.is("(") || token.is("[")) {
            outerLevels.push(level);
            level = new Level(clauseInside(index), level.block());
        } else if ((token.is(")") || token.is("]")) && !outerLevels.isEmpty()) {
            endBlock(index);
            level = outerLevels.pop();
        } else if (token.is(",")) {
            enter(level.clause == Clause.JOIN_CONDITION ? Clause.FROM : level.clause, index);
        } else if (token.kind() == Lexeme.Kind.WORD && !tokens.is(index - 1, ".")) {
            readKeyword(index);
        }
        places.add(new Place(level.clause, level.block()));
        if (token.isName() && (isInColumnList(index) || namesElement(index))) {
            defineColumn(index);
        } else if (token.isName() && isAmongTables(index)) {
            // The last part of a path in backticks is the table.
            tableNames.add(
                    token.name().substring(token.name().lastIndexOf('.') + 1).toUpperCase(Locale.ROOT));
        }
    }

    /** {@code UNNEST(…) [AS] name}. */
    boolean namesElement(int index) {
        int close = tokens.is(index - 1, "AS") ? index - 2 : index - 1;
        return tokens.is(close, ")") && tokens.is(tokens.partner(close) - 1, "UNNEST") && !tokens.is(index + 1, "(");
    }

    private void defineColumn(int index) {
        columnDefinitions
                .computeIfAbsent(tokens.get(index).name().toUpperCase(Locale.ROOT), name -> new HashSet<>())
                .add(isInColumnList(index) ? null : level.block());
    }

    private void readKeyword(int index) {
        Clause clause = level.clause;
        switch (tokens.get(index).upperCase()) {
            case "SELECT" -> {
                if (tokens.is(0, "GRANT") || tokens.is(0, "REVOKE")) {
                    return;
                }
                endBlock(index);
                level.own = new Block(index);
                enter(Clause.SELECT, index);
            }
            case "DISTINCT", "ALL", "BY" -> level.itemStart += level.itemStart == index ? 1 : 0;
            case "TOP" -> level.itemStart += tokens.is(index - 1, "SELECT") && isNumber(index + 1) ? 2 : 0;
            case "FROM" -> {
                if (level.own != null && clause == Clause.SELECT && !tokens.is(index - 1, "DISTINCT")) {
                    level.own.from = index;
                    enter(Clause.FROM, index);
                }
            }
            case "JOIN" -> enter(Clause.FROM, index);
            case "ON" -> enterIf(clause == Clause.FROM, Clause.JOIN_CONDITION, index);
            case "WHERE" -> enter(Clause.WHERE, index);
            case "GROUP" -> enterIf(tokens.is(index + 1, "BY"), Clause.GROUP_BY, index);
            case "ORDER" -> enter(Clause.ORDER_BY, index);
            case "SET" -> enterIf(!tokens.is(0, "ALTER") && clause == Clause.STATEMENT, Clause.EXPRESSION, index);
            case "CALL", "EXECUTE" -> enterIf(index == 0, Clause.EXPRESSION, index);
            case "VALUES" -> enterIf(clause == Clause.STATEMENT, Clause.EXPRESSION, index);
            case "EXCEPT" -> enterIf(!tokens.is(index - 1, "*"), Clause.EXPRESSION, index);
            case "HAVING", "WINDOW", "QUALIFY", "LIMIT", "OFFSET", "FETCH", "UNION", "INTERSECT" ->
                enter(Clause.EXPRESSION, index);
            default -> {}
        }
    }

    private Clause clauseInside(int parenthesis) {
        int before = parenthesis - 1;
        return switch (level.clause) {
            case STATEMENT, COLUMNS -> Clause.COLUMNS;
            case FROM -> {
                if (tokens.isAny(before, BEFORE_TABLE)) {
                    yield Clause.FROM;
                }
                yield tokens.is(before - 1, ")") || tokens.is(before - 1, "AS") ? Clause.COLUMNS : Clause.EXPRESSION;
            }
            default -> Clause.EXPRESSION;
        };
    }

    private void enterIf(boolean condition, Clause clause, int separator) {
        if (condition) {
            enter(clause, separator);
        }
    }

    private void enter(Clause clause, int separator) {
        Span item = new Span(level.itemStart, separator);
        Block block = level.own;
        if (block != null && item.size() > 0) {
            switch (level.clause) {
                case SELECT -> select(block, item);
                case WHERE -> block.where.add(item);
                case GROUP_BY -> block.grouped.add(item);
                case ORDER_BY -> block.ordered.add(item);
                default -> {}
            }
        }
        level.clause = clause;
        level.itemStart = separator + 1;
    }

    private void select(Block block, Span item) {
        block.selected.add(item);
        int last = item.end() - 1;
        if (item.size() > 1
                && tokens.isName(last)
                && (tokens.get(last - 1).kind() != Lexeme.Kind.SYMBOL || tokens.partner(last - 1) >= 0)) {
            defineColumn(last);
        }
    }

    private void endBlock(int end) {
        enter(Clause.EXPRESSION, end);
        if (level.own != null) {
            level.own.end = end;
            blocks.add(level.own);
            level.own = null;
        }
    }

    private boolean isNumber(int index) {
        return index < tokens.size() && tokens.get(index).kind() == Lexeme.Kind.NUMBER;
    }
}
