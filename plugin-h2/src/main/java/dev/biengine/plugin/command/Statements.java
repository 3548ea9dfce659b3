package dev.biengine.plugin.command;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.statement.AlterCapacity;
import dev.biengine.parser.statement.CreateTable;
import dev.biengine.parser.statement.EditPreferredTables;
import dev.biengine.parser.statement.H2Statement;
import dev.biengine.parser.statement.Script;
import dev.biengine.parser.statement.SetEngineMode;
import dev.biengine.parser.statement.SetQueryCache;
import dev.biengine.parser.statement.SetRememberExpressions;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.ViewStatement;
import dev.biengine.parser.statement.Warm;
import dev.biengine.plugin.internals.StockParser;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import dev.biengine.plugin.state.VariableFolding;
import java.util.ArrayList;
import java.util.List;
import org.h2.command.Parser;
import org.h2.command.Prepared;
import org.h2.command.ddl.DefineCommand;
import org.h2.command.ddl.DropMaterializedView;
import org.h2.command.ddl.SetComment;
import org.h2.command.dml.Insert;
import org.h2.engine.SessionLocal;
import org.h2.expression.Parameter;
import org.jspecify.annotations.Nullable;

/** Makes a statement that was read as GoogleSQL ready to run. */
final class Statements {
    private Statements() {}

    /**
     * @param text the statement as it was written
     * @param parameters those of an earlier preparation, which may have values
     */
    static Prepared prepare(
            SessionLocal session, String text, Statement statement, @Nullable List<Parameter> parameters) {
        if (statement instanceof AlterCapacity || statement instanceof EditPreferredTables) {
            return new AlterCapacityStatement(session, text, statement);
        }
        if (statement instanceof SetEngineMode mode) {
            return new SessionSetting(session, text, state -> state.setMode(mode.mode()));
        }
        if (statement instanceof ViewStatement view) {
            return new MaterializedViewStatement(session, text, view);
        }
        if (statement instanceof SetQueryCache cache) {
            return new SessionSetting(session, text, state -> state.setQueryCache(cache.enabled()));
        }
        if (statement instanceof SetRememberExpressions remember) {
            return new SessionSetting(session, text, state -> state.setRemembersExpressions(remember.enabled()));
        }
        if (statement instanceof Warm warm) {
            return new WarmStatement(session, text, warm.table());
        }
        if (statement instanceof Script script) {
            return new ScriptStatement(session, text, script);
        }
        if (statement instanceof CreateTable create) {
            return new CreateTableStatement(session, text, create, parameters);
        }
        return prepareInH2(session, ((H2Statement) statement).sql(), parameters);
    }

    /** @param parameters those of an earlier preparation, which may have values */
    static Prepared prepareInH2(SessionLocal session, String sql, @Nullable List<Parameter> parameters) {
        Parser parser = new Parser(session);
        if (parameters != null) {
            parser.setSuppliedParameters(new ArrayList<>(parameters));
        }
        Prepared statement = ((StockParser) (Object) parser).stockPrepare(sql);
        amend(statement);
        return statement;
    }

    /** Makes one of H2's statements heed what H2 knows nothing of: layouts, views' options and a script's variables. */
    static void amend(Prepared statement) {
        if (statement instanceof SetComment comment) {
            Comments.keepFirstLine(comment);
        } else if (statement instanceof Insert insert) {
            LayoutSort.orderInsert(insert);
        } else if (statement instanceof org.h2.command.ddl.CreateTable create) {
            VariableFolding.refuseInGeneratedColumns(create);
        }
    }

    /**
     * What becomes of a statement that H2 accepts in a database that has had a reservation: the exceptions to the dialect rule, and
     * {@link #amend}.
     */
    static Prepared overrule(SessionLocal session, Prepared accepted) {
        amend(accepted);
        boolean mayDropOurs = accepted instanceof DropMaterializedView
                && !MaterializedView.allOf(session.getDatabase()).isEmpty();
        if (!(accepted instanceof DefineCommand)
                || !(mayDropOurs || DatabaseState.of(session.getDatabase()).hasHadReservation())) {
            return accepted;
        }
        String text = accepted.getSQL();
        try {
            return GoogleSql.overrule(text, new SessionCatalog(session))
                    .map(statement -> prepare(session, text, statement, null))
                    .orElse(accepted);
        } catch (InvalidStatementException e) {
            throw Errors.of(e, text);
        }
    }
}
