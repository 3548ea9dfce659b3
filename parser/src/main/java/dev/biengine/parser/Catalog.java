package dev.biengine.parser;

import dev.biengine.parser.statement.ObjectName;
import org.jspecify.annotations.Nullable;

/** What the meaning of a GoogleSQL statement depends on in the database, as one session sees it now. */
public interface Catalog extends H2Syntax {
    /** The name that H2 stores for an identifier without double quotes. */
    String storedName(String identifier);

    /** Whether H2 accepts this stored name before a schema's. */
    boolean isDatabase(String name);

    /** Whether a schema, table, index or sequence has this stored name. */
    boolean hasObject(String name);

    /**
     * The stored names for those in a path: as unquoted identifiers unless only their exact case finds something. The
     * table need not exist.
     */
    ObjectName resolve(String dataset, String table);

    /** The project that the reservation names. */
    @Nullable
    String project();
}
