package dev.biengine.parser.statement;

/** {@code SET BI_QUERY_CACHE}. */
public record SetQueryCache(boolean enabled) implements Statement {}
