package dev.biengine.sqltests.random;

/** A family of SQL that generated cases may use. With none, they scan, filter, sort and limit one table. */
enum Feature {
    /** Values at the ends of each type's range. */
    EXTREMES,
    /** REAL and DOUBLE. */
    FLOATS,
    /** UUID, TIME, CHAR, ENUM, binary strings, intervals and zoned timestamps. */
    OTHER_TYPES,
    /** Arithmetic, CASE, casts and functions. */
    EXPRESSIONS,
    /** Inner and left equi-joins. */
    JOINS,
    /** Right, cross, null-safe and non-equi joins. */
    OTHER_JOINS,
    /** GROUP BY, HAVING and DISTINCT, with COUNT, SUM, AVG, MIN and MAX. */
    AGGREGATES,
    /** FILTER, and the statistical, bitwise and ordered aggregates. */
    OTHER_AGGREGATES,
    DERIVED_TABLES,
    SUBQUERIES,
    SET_OPERATIONS,
    WINDOWS,
    /** Parameters, with each query run twice on different values. */
    PARAMETERS,
    /** Compatibility modes, null orderings and time zones. */
    SETTINGS,
    /** IGNORECASE and collations. Off in the rounds that have neither. */
    COLLATIONS,
    /** Inserts, updates and deletes between the queries. */
    WRITES
}
