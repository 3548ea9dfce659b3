package dev.biengine.sqltests.random;

/** A family of SQL that generated cases may use. With none, they scan, filter, sort and limit one table. */
enum Feature {
    /** Values at the ends of each type's range. */
    EXTREMES,
    /** REAL and DOUBLE. */
    FLOATS,
    /** UUID, TIME and CHAR. */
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
    /** Inserts, updates and deletes between the queries. */
    WRITES
}
