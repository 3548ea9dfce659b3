package dev.biengine.parser;

import dev.biengine.parser.statement.ObjectName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A database with the schemas PUBLIC, SHOP and INFORMATION_SCHEMA. */
public record ShopCatalog(boolean hasBracketNames) implements Catalog {
    public static final Catalog CATALOG = new ShopCatalog(false);

    @Override
    public boolean isKeyword(String word) {
        return Set.of("AND", "CASE", "END", "HOUR", "IS", "NULL").contains(word.toUpperCase(Locale.ROOT));
    }

    @Override
    public boolean isSchema(String name) {
        return Set.of("PUBLIC", "SHOP", "INFORMATION_SCHEMA").contains(name.toUpperCase(Locale.ROOT));
    }

    @Override
    public String storedName(String identifier) {
        return identifier.toUpperCase(Locale.ROOT);
    }

    @Override
    public boolean isDatabase(String name) {
        return name.equals("DB");
    }

    @Override
    public boolean hasObject(String name) {
        return name.equals("LITERAL.NAME");
    }

    @Override
    public ObjectName resolve(String dataset, String table) {
        return new ObjectName(storedName(dataset), storedName(table));
    }

    @Override
    public boolean hasFunctionOrType(String name) {
        return false;
    }

    @Override
    public boolean hasColumn(String name) {
        return name.equals("A");
    }

    @Override
    public boolean isVariable(String name) {
        return false;
    }

    @Override
    public String textOfVariable(String name) {
        throw new IllegalArgumentException(name);
    }

    @Override
    public SortedMap<String, TableColumns> tablesBySuffix(String dataset, String prefix) {
        return new TreeMap<>(Map.of("1", new TableColumns(resolve(dataset, prefix + 1), Map.of("A", "INTEGER"))));
    }

    @Override
    public List<String> suffixesThatPass(String condition, String alias, List<String> suffixes) {
        return suffixes;
    }

    @Override
    public String project() {
        return "acme";
    }
}
