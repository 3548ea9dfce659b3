package dev.biengine.parser.statement;

/** {@code SET BI_ENGINE}. */
public record SetEngineMode(EngineMode mode) implements Statement {}
