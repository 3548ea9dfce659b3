package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.rewrite.QueryOutline.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Joins each row to the elements of its array. H2 has no lateral join, so the row is joined to the array's positions, and
 * the element's name becomes a subscript.
 *
 * <pre>
 * SELECT x FROM t, UNNEST(a) AS x
 * becomes
 * SELECT (a)[p] AS x FROM t LEFT JOIN SYSTEM_RANGE(1, 65536) r(p) ON p &lt;= CARDINALITY(a) JOIN one_row ON p IS NOT NULL
 * </pre>
 *
 * The outer join makes H2 read the range inside the loop over the table, and only up to the array's length.
 */
final class Unnesting {
    private static final int MAX_CARDINALITY = 65_536;
    private static final Set<String> JOIN_WORDS = Set.of("CROSS", "INNER", "LEFT", "OUTER");
    private static final Set<String> UNSUPPORTED_AFTER = Set.of("ON", "USING", "WITH");

    /** @param number the index of its UNNEST, which makes the names of its helpers unique */
    private record Element(Lexeme name, Span array, int number) {
        String position() {
            return "\"position " + number + "\"";
        }

        String oneRow(String use) {
            return "(VALUES 1) \"" + use + " " + number + "\"(\"" + use + " " + number + "\")";
        }
    }

    private final TokenEditor tokens;
    private final QueryOutline outline;
    private final Catalog catalog;
    private final Map<Block, List<Element>> elements = new LinkedHashMap<>();
    private final Map<Block, List<String>> helperColumns = new HashMap<>();

    Unnesting(TokenEditor tokens, QueryOutline outline, Catalog catalog) {
        this.tokens = tokens;
        this.outline = outline;
        this.catalog = catalog;
    }

    /** Returns whether there was an UNNEST that names its element. */
    boolean rewrite() {
        for (int index = 0; index < tokens.size(); index++) {
            Block block = outline.blockOf(index);
            if (block != null
                    && block.from >= 0
                    && tokens.is(index, "UNNEST")
                    && tokens.isCall(index)
                    && outline.isAmongTables(index)) {
                int close = tokens.partner(index + 1);
                int alias = close + (tokens.is(close + 1, "AS") ? 2 : 1);
                if (isAlias(alias) && tokens.items(index + 1).size() == 1) {
                    join(block, new Element(tokens.get(alias), new Span(index + 2, close), index), alias);
                }
            }
        }
        elements.forEach(this::replaceCommas);
        elements.forEach(this::replaceNames);
        return !elements.isEmpty();
    }

    /** Whether one of them is of a column, which H2's own UNNEST cannot be. */
    boolean readsColumn() {
        return elements.values().stream()
                .flatMap(List::stream)
                .map(element -> element.array().start())
                .anyMatch(first -> tokens.isName(first)
                        && !tokens.isCall(first)
                        && !tokens.get(first).isKeyword(catalog));
    }

    private boolean isAlias(int index) {
        return tokens.isName(index)
                && outline.namesElement(index)
                && !tokens.get(index).isKeyword(catalog);
    }

    private void join(Block block, Element element, int alias) {
        int separator = element.number() - 1;
        boolean leads = !tokens.is(separator, ",") && !tokens.is(separator, "JOIN");
        int first = leads ? separator + 1 : separator;
        while (tokens.is(separator, "JOIN") && tokens.isAny(first - 1, JOIN_WORDS)) {
            first--;
        }
        boolean outer = tokens.is(first, "LEFT");
        List<String> helpers = helperColumns.computeIfAbsent(block, key -> new ArrayList<>());
        helpers.add(element.position());
        helpers.addAll(leads ? List.of("\"start " + element.number() + "\"") : List.of());
        helpers.addAll(outer ? List.of() : List.of("\"found " + element.number() + "\""));
        tokens.replace(first, alias, () -> {
            if (tokens.isAny(alias + 1, UNSUPPORTED_AFTER)) {
                throw InvalidStatementException.refused(
                        "UNNEST takes no ON, USING or WITH OFFSET; put a condition in WHERE",
                        tokens.get(alias + 1).start());
            }
            String position = element.position();
            return (leads ? element.oneRow("start") : "") + " LEFT JOIN SYSTEM_RANGE(1, " + MAX_CARDINALITY + ") "
                    + position + "(" + position + ") ON " + position + " <= COALESCE(CARDINALITY("
                    + tokens.render(element.array()) + "), 0)"
                    + (outer ? "" : " JOIN " + element.oneRow("found") + " ON " + position + " IS NOT NULL");
        });
        elements.computeIfAbsent(block, key -> new ArrayList<>()).add(element);
    }

    /** In H2, a join condition does not see the tables before a comma. */
    private void replaceCommas(Block block, List<Element> own) {
        tokens.outermost(new Span(block.from, own.get(own.size() - 1).number()))
                .filter(index -> tokens.is(index, ",") && !tokens.is(index + 1, "UNNEST"))
                .forEach(comma -> tokens.replace(comma, comma, " CROSS JOIN "));
    }

    private void replaceNames(Block block, List<Element> own) {
        Map<String, Element> byName = new HashMap<>();
        own.forEach(element -> byName.put(element.name().storedName(catalog), element));
        Set<Integer> sortKeys = keysThatNameAnItem(block);
        for (int index = block.start; index < block.end; index++) {
            Element element = isBareName(index) ? byName.get(tokens.get(index).storedName(catalog)) : null;
            if (element != null
                    && (index < block.from || index > element.array().end())
                    && !sortKeys.contains(index)) {
                boolean nested = !block.equals(outline.blockOf(index));
                Lexeme name = tokens.get(index);
                tokens.replace(index, index, () -> nested ? inSubquery(name, element, block) : value(element));
            }
        }
        for (Span item : block.selected) {
            if (item.size() == 1
                    && isBareName(item.start())
                    && byName.containsKey(tokens.get(item.start()).storedName(catalog))) {
                tokens.aliasAsItself(item.start());
            }
            if (outline.starOf(item) == item.start()) {
                tokens.editStar(
                        item.start(),
                        Objects.requireNonNull(helperColumns.get(block)),
                        own.stream()
                                .<Supplier<String>>map(element -> () ->
                                        value(element) + " AS " + element.name().text())
                                .toList());
            }
        }
    }

    /** In GROUP BY and ORDER BY, a select item's name comes first. */
    private Set<Integer> keysThatNameAnItem(Block block) {
        Set<String> itemNames = block.selected.stream()
                .map(item -> item.end() - 1)
                .filter(last -> tokens.is(last - 1, "AS") && tokens.isName(last))
                .map(last -> tokens.get(last).storedName(catalog))
                .collect(Collectors.toSet());
        return Stream.concat(block.grouped.stream(), block.ordered.stream())
                .filter(key -> key.size() == 1 || tokens.isAny(key.start() + 1, Set.of("ASC", "DESC", "NULLS")))
                .map(Span::start)
                .filter(key ->
                        tokens.isName(key) && itemNames.contains(tokens.get(key).storedName(catalog)))
                .collect(Collectors.toSet());
    }

    private boolean isBareName(int index) {
        return tokens.isName(index)
                && outline.isInExpression(index)
                && !tokens.is(index - 1, ".")
                && !tokens.is(index - 1, "AS")
                && !tokens.is(index + 1, "(");
    }

    /** A column of the subquery's own would hide the element, and only H2 knows the columns. */
    private String inSubquery(Lexeme name, Element element, Block block) {
        if (outline.mayBeColumn(name, block, catalog)) {
            throw InvalidStatementException.refused(
                    "In a subquery, \"" + name.name()
                            + "\" could be a column or the element of UNNEST; give the element a"
                            + " name that no column has",
                    name.start());
        }
        return value(element);
    }

    private String value(Element element) {
        return "(" + tokens.render(element.array()) + ")[" + element.position() + "]";
    }
}
