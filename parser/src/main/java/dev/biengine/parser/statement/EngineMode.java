package dev.biengine.parser.statement;

/** When a session's queries are accelerated. */
public enum EngineMode {
    /** When that is expected to be faster. */
    AUTO,
    /** Never. */
    OFF,
    /** Whenever possible. */
    ALWAYS,
    /** As {@link #ALWAYS}, and a query whose tables H2 had to read is an error. */
    REQUIRED
}
