package dev.biengine.parser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * As much of a statement's structure as rewriting needs: which tokens belong to expressions, which names stand for
 * tables, and the items of each select list and GROUP BY. H2 does the real parsing, so any tokens are accepted.
 */
final class QueryOutline {
    /** The tokens from {@code start} up to but excluding {@code end}. */
    record Item(int start, int end) {}

    record Block(List<Item> selected, List<Item> grouped) {}

    private enum Clause {
        /** Outside any query, where the target of a write is named. */
        STATEMENT,
        /** A list of column names or definitions. */
        COLUMNS,
        SELECT,
        FROM,
        JOIN_CONDITION,
        GROUP_BY,
        EXPRESSION
    }

    /** One level of parentheses or brackets. */
    private static final class Level {
        Clause clause;
        Block block = new Block(new ArrayList<>(), new ArrayList<>());
        int itemStart;

        Level(Clause clause) {
            this.clause = clause;
        }
    }

    private final List<Lexeme> tokens;
    private final List<Clause> clauses = new ArrayList<>();
    private final Set<String> tableNames = new HashSet<>();
    private final List<Block> blocks = new ArrayList<>();
    private final Deque<Level> outerLevels = new ArrayDeque<>();
    private Level level = new Level(Clause.STATEMENT);

    QueryOutline(List<Lexeme> tokens) {
        this.tokens = tokens;
        for (int index = 0; index < tokens.size(); index++) {
            read(index);
        }
        endBlock(tokens.size());
    }

    boolean isInExpression(int index) {
        return !isAmongTables(index) && clauses.get(index) != Clause.COLUMNS;
    }

    /** Whether a name here is that of a table or its alias. */
    boolean isAmongTables(int index) {
        return isTarget(index) || clauses.get(index) == Clause.FROM;
    }

    /** Whether the token is outside any query, where a statement names what it writes to. */
    boolean isTarget(int index) {
        return clauses.get(index) == Clause.STATEMENT;
    }

    /** Whether a FROM clause or the target of a write has this name, for a table, an alias or a schema. */
    boolean namesTable(String name) {
        return tableNames.contains(name.toUpperCase(Locale.ROOT));
    }

    /** One for each SELECT, a subquery before the query around it. */
    List<Block> blocks() {
        return blocks;
    }

    private void read(int index) {
        Lexeme token = tokens.get(index);
        if (token.is("(") || token.is("[")) {
            outerLevels.push(level);
            level = new Level(clauseInside(index));
        } else if ((token.is(")") || token.is("]")) && !outerLevels.isEmpty()) {
            endBlock(index);
            level = outerLevels.pop();
        } else if (token.is(",")) {
            enter(level.clause == Clause.JOIN_CONDITION ? Clause.FROM : level.clause, index);
        } else if (token.kind() == Lexeme.Kind.WORD && !is(index - 1, ".")) {
            readKeyword(index);
        }
        clauses.add(level.clause);
        if (isAmongTables(index) && token.isName()) {
            // The last part of a path in backticks is the table.
            tableNames.add(
                    token.name().substring(token.name().lastIndexOf('.') + 1).toUpperCase(Locale.ROOT));
        }
    }

    private void readKeyword(int index) {
        Clause clause = level.clause;
        switch (tokens.get(index).text().toUpperCase(Locale.ROOT)) {
            case "SELECT" -> {
                endBlock(index);
                enter(Clause.SELECT, index);
            }
            case "DISTINCT", "ALL", "BY" -> level.itemStart += level.itemStart == index ? 1 : 0;
            case "TOP" -> level.itemStart += is(index - 1, "SELECT") && isNumber(index + 1) ? 2 : 0;
            case "FROM" -> enterIf(clause == Clause.SELECT && !is(index - 1, "DISTINCT"), Clause.FROM, index);
            case "JOIN" -> enter(Clause.FROM, index);
            case "ON" -> enterIf(clause == Clause.FROM, Clause.JOIN_CONDITION, index);
            case "GROUP" -> enterIf(is(index + 1, "BY"), Clause.GROUP_BY, index);
            case "SET" -> enterIf(is(0, "UPDATE"), Clause.EXPRESSION, index);
            case "EXCEPT" -> enterIf(!is(index - 1, "*"), Clause.EXPRESSION, index);
            case "WHERE", "HAVING", "WINDOW", "QUALIFY", "ORDER", "LIMIT", "OFFSET", "FETCH", "UNION", "INTERSECT" ->
                enter(Clause.EXPRESSION, index);
            default -> {}
        }
    }

    private Clause clauseInside(int parenthesis) {
        int before = parenthesis - 1;
        return switch (level.clause) {
            case STATEMENT, COLUMNS -> Clause.COLUMNS;
            case FROM ->
                is(before, "FROM") || is(before, "JOIN") || is(before, ",") || is(before, "(")
                        ? Clause.FROM
                        : Clause.EXPRESSION;
            default -> Clause.EXPRESSION;
        };
    }

    private void enterIf(boolean condition, Clause clause, int separator) {
        if (condition) {
            enter(clause, separator);
        }
    }

    private void enter(Clause clause, int separator) {
        if (level.itemStart < separator && level.clause == Clause.SELECT) {
            level.block.selected().add(new Item(level.itemStart, separator));
        } else if (level.itemStart < separator && level.clause == Clause.GROUP_BY) {
            level.block.grouped().add(new Item(level.itemStart, separator));
        }
        level.clause = clause;
        level.itemStart = separator + 1;
    }

    private void endBlock(int end) {
        enter(Clause.EXPRESSION, end);
        if (!level.block.selected().isEmpty()) {
            blocks.add(level.block);
            level.block = new Block(new ArrayList<>(), new ArrayList<>());
        }
    }

    private boolean is(int index, String expected) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(expected);
    }

    private boolean isNumber(int index) {
        return index < tokens.size() && tokens.get(index).kind() == Lexeme.Kind.NUMBER;
    }
}
