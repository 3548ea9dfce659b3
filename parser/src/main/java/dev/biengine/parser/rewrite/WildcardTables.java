package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.Catalog.TableColumns;
import dev.biengine.parser.lexer.DottedName;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.StringLiterals;
import dev.biengine.parser.rewrite.QueryOutline.Block;
import dev.biengine.parser.statement.ObjectName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a wildcard table with the union of the tables that it matches and that the query's filter leaves.
 *
 * <pre>
 * `logs.events_*` WHERE _TABLE_SUFFIX &gt; '1'
 * becomes
 * (SELECT a, '2' _TABLE_SUFFIX FROM logs.events_2 UNION ALL SELECT a, '3' FROM logs.events_3) WHERE _TABLE_SUFFIX &gt; '1'
 * </pre>
 */
record WildcardTables(TokenEditor tokens, QueryOutline outline, Catalog catalog) {
    private static final String SUFFIX = "_TABLE_SUFFIX";

    void rewrite(DottedName path) {
        Block block = outline.blockOf(path.first());
        if (block == null || outline.isTarget(path.first())) {
            throw path.refused("A wildcard table can only be read, in the FROM clause of a query");
        }
        if (isStored(path)) {
            throw path.refused(
                    "A stored query cannot read a wildcard table, as it would miss the tables created later");
        }
        List<String> parts = path.parts();
        String pattern = parts.get(parts.size() - 1);
        SortedMap<String, TableColumns> tables = parts.size() > 3
                ? new TreeMap<>()
                : catalog.tablesBySuffix(parts.get(parts.size() - 2), pattern.substring(0, pattern.length() - 1));
        if (tables.isEmpty()) {
            throw path.refused("No table matches \"" + String.join(".", parts) + "\"");
        }
        int alias = path.last() + (tokens.is(path.last() + 1, "AS") ? 2 : 1);
        boolean aliased = tokens.isName(alias) && !tokens.get(alias).isKeyword(catalog);
        String name = aliased ? tokens.get(alias).text() : ObjectName.quote(catalog.storedName(pattern));
        boolean withSuffix = new Span(block.start, block.end).indexes().anyMatch(this::isSuffix);
        for (Span item : withSuffix ? block.selected : List.<Span>of()) {
            int star = outline.starOf(item);
            if (star == item.start()
                    || (star >= 0 && tokens.get(item.start()).text().equalsIgnoreCase(name))) {
                tokens.editStar(star, List.of(name + "." + SUFFIX), List.of());
            }
        }
        tokens.replace(
                path.first(),
                path.last(),
                () -> " (" + union(tables, passing(block, name, List.copyOf(tables.keySet())), withSuffix) + ") "
                        + (aliased ? "" : name));
    }

    /** Of a definition, only the query of CREATE TABLE … AS runs just once. */
    private boolean isStored(DottedName path) {
        if (!tokens.is(0, "CREATE")) {
            return tokens.is(0, "PREPARE") || tokens.is(0, "ALTER");
        }
        OptionalInt as = tokens.outermost(new Span(0, path.first()))
                .filter(index -> tokens.is(index, "AS"))
                .findFirst();
        return as.isEmpty()
                || tokens.outermost(new Span(0, as.getAsInt())).noneMatch(index -> tokens.is(index, "TABLE"));
    }

    /** The filter stays in the query, so any condition may be left out here. */
    private List<String> passing(Block block, String alias, List<String> suffixes) {
        List<String> passing = suffixes;
        for (Span where : block.where) {
            for (Span condition : conjuncts(where)) {
                if (condition.indexes().anyMatch(this::isSuffix)
                        && condition.indexes().noneMatch(index -> readsRows(index, block))) {
                    passing = catalog.suffixesThatPass(tokens.render(condition), alias, passing);
                }
            }
        }
        return passing;
    }

    private boolean isSuffix(int index) {
        return tokens.isName(index) && tokens.get(index).name().equalsIgnoreCase(SUFFIX);
    }

    private boolean readsRows(int index, Block block) {
        Lexeme token = tokens.get(index);
        if (token.is("SELECT") || token.is("TABLE")) {
            return true;
        }
        // H2 will not find any other column when it evaluates the condition alone.
        return token.isName() && catalog.isVariable(token.name()) && outline.mayBeColumn(token, block, catalog);
    }

    private List<Span> conjuncts(Span condition) {
        List<Span> conjuncts = new ArrayList<>();
        int start = condition.start();
        int openCases = 0;
        boolean between = false;
        for (int index : tokens.outermost(condition).toArray()) {
            openCases += tokens.is(index, "CASE") ? 1 : tokens.is(index, "END") ? -1 : 0;
            if (openCases == 0 && tokens.is(index, "OR")) {
                return List.of(condition);
            }
            if (openCases == 0 && tokens.is(index, "AND") && !between) {
                conjuncts.add(new Span(start, index));
                start = index + 1;
            } else if (openCases == 0 && (tokens.is(index, "AND") || tokens.is(index, "BETWEEN"))) {
                between = tokens.is(index, "BETWEEN");
            }
        }
        conjuncts.add(new Span(start, condition.end()));
        return conjuncts;
    }

    /** The columns are those of all matching tables, the last one's first, so that no filter changes them. */
    private static String union(SortedMap<String, TableColumns> tables, List<String> passing, boolean withSuffix) {
        Map<String, String> columns = new LinkedHashMap<>();
        List<TableColumns> lastFirst = new ArrayList<>(tables.values());
        Collections.reverse(lastFirst);
        lastFirst.forEach(table -> table.types().forEach(columns::putIfAbsent));
        List<String> arms = new ArrayList<>();
        for (String suffix : passing) {
            TableColumns table = Objects.requireNonNull(tables.get(suffix));
            arms.add(select(columns, table.types(), withSuffix ? suffix : null) + " FROM "
                    + table.name().sql());
        }
        return arms.isEmpty() ? select(columns, Map.of(), withSuffix ? "" : null) + " WHERE FALSE" : balanced(arms);
    }

    private static String select(Map<String, String> columns, Map<String, String> present, @Nullable String suffix) {
        List<String> items = new ArrayList<>();
        columns.forEach((column, type) -> items.add(
                (present.containsKey(column) ? "" : "CAST(NULL AS " + type + ") ") + ObjectName.quote(column)));
        if (suffix != null) {
            items.add("CAST(" + StringLiterals.quote(suffix) + " AS VARCHAR) " + SUFFIX);
        }
        return "SELECT " + String.join(", ", items);
    }

    /** H2 recurses along a chain of unions, and years of daily tables would overflow its stack. */
    private static String balanced(List<String> arms) {
        int half = arms.size() / 2;
        return half == 0
                ? arms.get(0)
                : "(" + balanced(arms.subList(0, half)) + ") UNION ALL (" + balanced(arms.subList(half, arms.size()))
                        + ")";
    }
}
