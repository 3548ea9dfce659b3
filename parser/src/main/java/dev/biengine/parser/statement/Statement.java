package dev.biengine.parser.statement;

/** One statement, read as GoogleSQL. */
public sealed interface Statement
        permits AlterCapacity,
                CreateTable,
                EditPreferredTables,
                H2Statement,
                Script,
                SetEngineMode,
                SetQueryCache,
                SetRememberExpressions,
                ViewStatement,
                Warm {}
