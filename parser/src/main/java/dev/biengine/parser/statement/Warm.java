package dev.biengine.parser.statement;

/** {@code CALL BI_ENGINE.WARM('dataset.table')}. */
public record Warm(TablePath table) implements Statement {}
