package dev.biengine.parser;

import java.util.Locale;
import java.util.Set;

/** A database with the schemas PUBLIC, SHOP and INFORMATION_SCHEMA. */
record DefaultSyntax(boolean hasBracketNames) implements H2Syntax {
    static final H2Syntax SYNTAX = new DefaultSyntax(false);

    @Override
    public boolean isKeyword(String word) {
        return Set.of("AND", "CASE", "END", "HOUR", "IS", "NULL").contains(word.toUpperCase(Locale.ROOT));
    }

    @Override
    public boolean isSchema(String name) {
        return Set.of("PUBLIC", "SHOP", "INFORMATION_SCHEMA").contains(name.toUpperCase(Locale.ROOT));
    }
}
