package dev.biengine.parser.statement;

/**
 * A statement for H2 to parse.
 *
 * @param sql the text, with GoogleSQL's forms replaced by H2's
 * @param speculative whether the replaced forms may as well be mistakes in H2's dialect, so that H2's error for the
 *     original text is the one to report if this text fails too
 */
public record H2Statement(String sql, boolean speculative) implements Statement {}
