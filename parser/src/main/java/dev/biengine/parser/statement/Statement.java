package dev.biengine.parser.statement;

/** One statement, read as GoogleSQL. */
public sealed interface Statement permits AlterCapacity, H2Statement, SetEngineMode {}
