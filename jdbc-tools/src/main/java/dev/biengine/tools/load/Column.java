package dev.biengine.tools.load;

/**
 * A column of a generated table.
 *
 * @param name the exact name, which is quoted wherever it is used
 * @param type its SQL type, in a spelling that every database under test knows
 */
public record Column(String name, String type) {
    /** Parses {@code "ID INTEGER"}. */
    public static Column of(String definition) {
        int space = definition.indexOf(' ');
        return new Column(definition.substring(0, space), definition.substring(space + 1));
    }
}
