package dev.biengine.plugin.command;

import dev.biengine.parser.Catalog;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.Scripts;
import dev.biengine.parser.masking.SqlOrigin;
import dev.biengine.parser.statement.Script;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.Step;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.StatementTypes;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.Swaps;
import dev.biengine.plugin.state.Variables;
import dev.biengine.plugin.state.Variables.Variable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.h2.api.ErrorCode;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.result.ResultInterface;
import org.h2.result.SimpleResult;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** Runs {@code BEGIN … END}. Each step is a command of its own, with its own job, rights and auto-commit. */
final class ScriptStatement extends EngineStatement {
    /** The rows of a query, or else a count. */
    private record Outcome(@Nullable ResultInterface rows, long count) {
        static final Outcome NONE = new Outcome(null, 0);

        void discard() {
            if (rows != null) {
                rows.close();
            }
        }
    }

    private final Script script;

    ScriptStatement(SessionLocal session, String sql, Script script) {
        super(session, sql);
        this.script = script;
    }

    @Override
    public long update() {
        Outcome last = run(script, new Variables(), 0);
        last.discard();
        return last.count();
    }

    @Override
    public ResultInterface query(long maxRows) {
        Outcome last = run(script, new Variables(), maxRows);
        if (last.rows() != null) {
            return last.rows();
        }
        SimpleResult count = new SimpleResult();
        count.addColumn("UPDATE_COUNT", TypeInfo.TYPE_BIGINT);
        count.addRow(ValueBigint.get(last.count()));
        return count;
    }

    /** @param maxRows for the last step, if its rows are the script's */
    private Outcome run(Script block, Variables variables, long maxRows) {
        Outcome last = Outcome.NONE;
        for (Iterator<Step> steps = block.steps().iterator(); steps.hasNext(); ) {
            Step step = steps.next();
            long limit = steps.hasNext() ? 0 : maxRows;
            last.discard();
            last = step instanceof Step.Simple simple
                    ? runNamingFailure(simple, variables, limit)
                    : run((Script) step, variables, limit);
        }
        for (Step step : block.steps()) {
            if (step instanceof Step.Declare declare) {
                variables.forget(declare.variables());
            }
        }
        return last;
    }

    private Outcome runNamingFailure(Step.Simple step, Variables variables, long maxRows) {
        try {
            return variables.whileVisible(() -> runStep(step, variables, maxRows));
        } catch (DbException e) {
            throw Errors.inScript(e, step.source().line(), step.source().text());
        }
    }

    private Outcome runStep(Step.Simple step, Variables variables, long maxRows) {
        String text = step.source().text();
        if (step instanceof Step.Declare declare) {
            Variable variable = initialValue(declare);
            declare.variables().forEach(name -> variables.declare(name, variable));
        } else if (step instanceof Step.Assign assign) {
            variables.assign(
                    assign.variable(), evaluate(assign.expression(), step).value(), session);
        } else if (step instanceof Step.Dynamic dynamic) {
            return runDynamic(dynamic, variables, maxRows);
        } else {
            return execute(prepare(text, catalog -> Scripts.readStep(text, catalog)), text, SqlOrigin.SCRIPT, maxRows);
        }
        return Outcome.NONE;
    }

    private Variable initialValue(Step.Declare declare) {
        Variable given = evaluate(Objects.requireNonNullElse(declare.initial(), "NULL"), declare);
        if (declare.type() == null) {
            return Variable.inferredFrom(given.value(), given.type(), session);
        }
        TypeInfo type =
                evaluate("CAST(NULL AS " + declare.type() + ")", declare).type();
        return new Variable(ValueNull.INSTANCE, type, true)
                .with(given.value(), declare.variables().get(0), session);
    }

    private Outcome runDynamic(Step.Dynamic step, Variables variables, long maxRows) {
        String text = evaluate(step.text(), step).value().getString();
        if (text == null) {
            throw Errors.of(ErrorCode.INVALID_VALUE_2, "The text of EXECUTE IMMEDIATE is NULL");
        }
        Variables arguments = new Variables();
        List<@Nullable String> names = new ArrayList<>();
        for (Step.Argument argument : step.using()) {
            arguments.declare(Scripts.argumentVariable(names.size()), evaluate(argument.expression(), step));
            names.add(argument.name());
        }
        return arguments.whileVisible(() -> {
            Prepared statement = prepare(text, catalog -> Scripts.readDynamic(text, names, catalog));
            if (step.into().isEmpty()) {
                return execute(statement, text, SqlOrigin.DYNAMIC, maxRows);
            }
            if (!statement.isQuery()) {
                throw Errors.of(ErrorCode.METHOD_ONLY_ALLOWED_FOR_QUERY, "INTO needs a query");
            }
            try (ResultInterface rows = Objects.requireNonNull(
                    execute(statement, text, SqlOrigin.DYNAMIC, 2).rows())) {
                assignRow(rows, step.into(), variables);
            }
            return Outcome.NONE;
        });
    }

    private void assignRow(ResultInterface rows, List<String> names, Variables variables) {
        if (rows.getVisibleColumnCount() != names.size()) {
            throw Errors.of(
                    ErrorCode.COLUMN_COUNT_DOES_NOT_MATCH,
                    "INTO has " + names.size() + " variables for " + rows.getVisibleColumnCount() + " columns");
        }
        Value[] row = rows.next() ? rows.currentRow() : null;
        if (rows.hasNext()) {
            throw Errors.of(ErrorCode.SCALAR_SUBQUERY_CONTAINS_MORE_THAN_ONE_ROW, "INTO got more than one row");
        }
        for (int column = 0; column < names.size(); column++) {
            variables.assign(names.get(column), row == null ? ValueNull.INSTANCE : row[column], session);
        }
    }

    /** It is a job of its own only if it reads a table. */
    private Variable evaluate(String expression, Step.Simple step) {
        String sql = "SELECT (" + expression + ")";
        Prepared query = prepare(sql, catalog -> Scripts.readStep(sql, catalog));
        Command command = TableName.usedBy(query).isEmpty()
                ? new CommandContainer(session, sql, query)
                : job(query, step.source().text(), SqlOrigin.SCRIPT);
        try (ResultInterface result =
                Objects.requireNonNull(execute(command, query, 0).rows())) {
            result.next();
            return new Variable(result.currentRow()[0], result.getColumnType(0), false);
        }
    }

    private Prepared prepare(String text, Function<Catalog, Statement> reader) {
        try {
            return Swaps.parse(
                    session,
                    () -> Statements.prepare(
                            session, text, reader.apply(new SessionCatalog(session, List.of())), null));
        } catch (InvalidStatementException e) {
            throw Errors.of(e, text);
        }
    }

    private Outcome execute(Prepared statement, String text, SqlOrigin origin, long maxRows) {
        return execute(job(statement, text, origin), statement, maxRows);
    }

    private Outcome execute(Command command, Prepared statement, long maxRows) {
        if (statement instanceof Query query) {
            // Its variables are gone by the time that the rows are read.
            query.setNeverLazy(true);
        }
        return execute(
                command,
                part -> part.isQuery()
                        ? new Outcome(ReleaseAccess.executeQuery(part, maxRows), 0)
                        : new Outcome(null, part.executeUpdate(null).getUpdateCount()));
    }

    private Command job(Prepared statement, String text, SqlOrigin origin) {
        RecordedCommand command = new RecordedCommand(session, text, statement);
        command.issuedBy(origin);
        return command;
    }

    @Override
    public boolean isQuery() {
        return script.mayReturnRows();
    }

    /** The columns are not known until the steps before the last have run. */
    @Override
    public @Nullable ResultInterface queryMeta() {
        return isQuery() ? new SimpleResult() : null;
    }

    @Override
    public boolean isTransactional() {
        return true;
    }

    @Override
    public int getType() {
        return isQuery() ? CommandInterface.SELECT : CommandInterface.UNKNOWN;
    }

    @Override
    String statementType() {
        return StatementTypes.SCRIPT;
    }
}
