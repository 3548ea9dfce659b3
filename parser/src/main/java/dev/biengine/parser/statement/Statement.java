package dev.biengine.parser.statement;

/** One statement, read as GoogleSQL. */
public sealed interface Statement
        permits AlterCapacity, EditPreferredTables, H2Statement, SetEngineMode, SetQueryCache, ViewStatement {}
