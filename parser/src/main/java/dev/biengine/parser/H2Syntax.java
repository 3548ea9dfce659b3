package dev.biengine.parser;

/** What the reading of a text depends on in the database that it was sent to. */
public interface H2Syntax {
    /** Whether {@code [name]} is a quoted name. */
    boolean hasBracketNames();

    /** Whether the word cannot be a name without quotes. */
    boolean isKeyword(String word);

    /** Whether a schema has this name, in any letter case. */
    boolean isSchema(String name);

    /** The name that H2 stores for an identifier without double quotes. */
    String storedName(String identifier);
}
