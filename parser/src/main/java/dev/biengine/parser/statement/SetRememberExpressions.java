package dev.biengine.parser.statement;

/** {@code SET BI_REMEMBER_EXPRESSIONS}. */
public record SetRememberExpressions(boolean enabled) implements Statement {}
