package dev.biengine.parser;

import dev.biengine.parser.statement.ObjectName;
import java.util.Locale;
import java.util.Set;

/** A database with the schemas PUBLIC, SHOP and INFORMATION_SCHEMA. */
record DefaultSyntax(boolean hasBracketNames) implements Catalog {
    static final Catalog SYNTAX = new DefaultSyntax(false);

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
    public String project() {
        return "acme";
    }
}
