package dev.biengine.parser;

import dev.biengine.parser.statement.ObjectName;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What the meaning of a GoogleSQL statement depends on in the database, as one session sees it now. */
public interface Catalog extends H2Syntax {
    /** A table, with H2's SQL for the type of each visible column, by stored name and in order. */
    record TableColumns(ObjectName name, Map<String, String> types) {}

    /** Whether H2 accepts this stored name before a schema's. */
    boolean isDatabase(String name);

    /** Whether a schema, table, index or sequence has this stored name. */
    boolean hasObject(String name);

    /**
     * The stored names for those in a path: as unquoted identifiers unless only their exact case finds something. The
     * table need not exist.
     */
    ObjectName resolve(String dataset, String table);

    /** Whether a user has defined a function, an aggregate or a domain with this stored name. */
    boolean hasFunctionOrType(String name);

    /** Whether any of the users' tables and views has a column with this stored name. */
    boolean hasColumn(String name);

    /** Whether the running script has a variable of this name, in any letter case. */
    boolean isVariable(String name);

    /** Null for NULL. */
    @Nullable
    String textOfVariable(String name);

    /** The stored tables whose names start with the prefix, by the rest of their names. */
    SortedMap<String, TableColumns> tablesBySuffix(String dataset, String prefix);

    /**
     * The suffixes that a condition on {@code _TABLE_SUFFIX} may let through: all of them, unless it reads no other
     * column, gives each row of a table the same answer, and rejects the NULL of an outer join.
     *
     * @param condition in H2's SQL
     * @param alias the wildcard table's, in H2's SQL
     */
    List<String> suffixesThatPass(String condition, String alias, List<String> suffixes);

    /** The project that the reservation names. */
    @Nullable
    String project();
}
