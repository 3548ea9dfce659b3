package dev.biengine.plugin.query;

import dev.biengine.parser.statement.EngineMode;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.VisibleJob;
import dev.biengine.plugin.state.SessionState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.command.dml.Explain;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.Parameter;
import org.h2.result.LocalResult;
import org.h2.result.ResultInterface;
import org.h2.table.Column;
import org.h2.value.TypeInfo;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** Every EXPLAIN that H2 parses. For a query that may be accelerated, it tells which engine runs it, and how. */
public final class ExplainStatement extends Explain {
    private @Nullable QueryRouter router;
    private @Nullable List<String> profiles;

    public ExplainStatement(SessionLocal session) {
        super(session);
    }

    @Override
    public void setCommand(Prepared command) {
        super.setCommand(command);
        if (command instanceof RoutedQuery query && SessionState.of(session).inactiveReason() == null) {
            query.markTopLevel();
            router = query.router();
        }
    }

    @Override
    public ResultInterface query(long maxRows) {
        if (router == null || maxRows < 0) {
            return super.query(maxRows);
        }
        Job job = SessionState.of(session).runningJob();
        if (job == null) {
            return inH2(router);
        }
        return resultOf(getType() == CommandInterface.EXPLAIN_ANALYZE ? analyze(router, job) : forecast(router, job));
    }

    /** Collects the profiles of the query's accelerated parts; null unless it is being analyzed. */
    @Nullable
    List<String> profiles() {
        return profiles;
    }

    private String forecast(QueryRouter routed, Job job) {
        boolean hasValues =
                Stream.ofNullable(getParameters()).flatMap(List::stream).allMatch(Parameter::isValueSet);
        String plan = Forecast.of((Query) getCommand(), hasValues, job);
        if (plan == null) {
            return withComment(inH2(routed), "H2 runs this query", job, List.of());
        }
        boolean depends = !hasValues && SessionState.of(session).mode() == EngineMode.AUTO;
        return "BI Engine: accelerated"
                + (depends ? ", unless H2 is expected to be faster for the parameters' values" : "") + "\n" + plan;
    }

    private String analyze(QueryRouter routed, Job job) {
        List<String> plans = new ArrayList<>();
        profiles = plans;
        try {
            ResultInterface ofH2 = routed.analyze(plans, () -> inH2(routed));
            return ofH2 == null
                    ? describe(job.mode().name(), job, plans)
                    : withComment(ofH2, job.mode().name(), job, plans);
        } finally {
            profiles = null;
        }
    }

    private ResultInterface inH2(QueryRouter routed) {
        routed.planInH2();
        return super.query(0);
    }

    /** H2's plan stays valid SQL, as it is without us. */
    private String withComment(ResultInterface planOfH2, String verdict, Job job, List<String> plans) {
        planOfH2.next();
        String comment = describe(verdict, job, plans).replace("/*", "/ *").replace("*/", "* /");
        return planOfH2.currentRow()[0].getString() + "\n/* " + comment + "\n*/";
    }

    private String describe(String verdict, Job job, List<String> plans) {
        List<String> lines = new ArrayList<>(List.of("BI Engine: " + verdict));
        new VisibleJob(job, session).reasons().forEach(reason -> lines.add(reason.toString()));
        lines.addAll(plans);
        return String.join("\n", lines);
    }

    private ResultInterface resultOf(String text) {
        Expression[] columns = {new ExpressionColumn(getDatabase(), new Column("PLAN", TypeInfo.TYPE_VARCHAR))};
        LocalResult result = new LocalResult(session, columns, 1, 1);
        result.addRow(ValueVarchar.get(text));
        result.done();
        return result;
    }
}
