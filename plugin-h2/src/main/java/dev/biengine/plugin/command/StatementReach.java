package dev.biengine.plugin.command;

import dev.biengine.plugin.state.Reach;
import org.h2.command.Prepared;
import org.h2.command.ddl.CreateTable;
import org.h2.command.dml.Call;
import org.h2.command.dml.DataChangeStatement;
import org.h2.command.dml.Explain;
import org.h2.command.dml.NoOperation;
import org.h2.command.dml.RunScriptCommand;
import org.h2.command.dml.Set;
import org.h2.command.dml.TransactionCommand;
import org.h2.command.query.Query;

/** Finds the {@link Reach} of a compiled statement. What a function, a trigger or a script runs has its own. */
final class StatementReach {
    private StatementReach() {}

    static Reach of(Prepared statement) {
        if (namesItsTables(statement) && statement.getSQLTokens() != null) {
            return new Reach.Names(statement.getSQLTokens());
        }
        if (statement instanceof TransactionCommand) {
            // A commit analyzes the tables that were written, after it has unlocked them.
            return Reach.CATALOG;
        }
        if (statement instanceof CreateTableStatement ours) {
            return of(ours.inH2());
        }
        if (statement instanceof ScriptStatement || statement instanceof RunScriptCommand) {
            return Reach.STEPS;
        }
        return statement instanceof SessionSetting || statement instanceof NoOperation
                ? Reach.NOTHING
                : Reach.EVERYTHING;
    }

    private static boolean namesItsTables(Prepared statement) {
        return statement instanceof Query
                || statement instanceof DataChangeStatement
                || statement instanceof Explain
                || statement instanceof CreateTable
                || statement instanceof Call
                || statement instanceof Set;
    }
}
