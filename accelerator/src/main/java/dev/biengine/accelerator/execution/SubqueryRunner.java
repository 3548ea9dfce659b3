package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.aggregate.Aggregation;
import dev.biengine.accelerator.aggregate.Combinations;
import dev.biengine.accelerator.compile.Site;
import dev.biengine.accelerator.compile.Subqueries;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.join.JoinIndex;
import dev.biengine.accelerator.join.JoinKey;
import dev.biengine.accelerator.key.KeySet;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.CorrelationInput;
import dev.biengine.accelerator.plan.SubqueryOperator;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Runs subqueries. A correlated one runs once, for all the distinct outer values together, and its answers are stored
 * by the number of those values. An outer row then finds its answer with one look-up.
 */
final class SubqueryRunner implements Subqueries {
    /**
     * A subquery's stored rows.
     *
     * @param owners for each row, the number of the outer values that it belongs to
     * @param ownerCount how many combinations of outer values there are
     * @param ownerOfRow the number of an outer row's values
     */
    private record Answers(Relation rows, Column owners, int ownerCount, Expression ownerOfRow) {
        /** Says for each owner whether it has a row that passes the test. */
        Column any(IntPredicate test) {
            long[] flags = new long[Math.max(1, ownerCount)];
            for (int row = 0; row < rows.rowCount(); row++) {
                flags[(int) owners.values()[row]] |= test.test(row) ? 1 : 0;
            }
            return Column.of(BuiltInType.BOOLEAN, Codec.WHOLE, flags, null);
        }
    }

    /** What a subquery's answers depend on. Without outer values, the outer rows do not matter. */
    private record Run(
            int subplan,
            List<Expression> outerValues,
            @Nullable Pipeline outerRows) {}

    private final Executor executor;
    private final Host host;
    private final Map<Integer, Flow> outerValues = new HashMap<>();
    private final Map<Run, Answers> finished = new HashMap<>();

    SubqueryRunner(Executor executor, Host host) {
        this.executor = executor;
        this.host = host;
    }

    /** What a running subquery's {@link CorrelationInput} holds. */
    Flow outerValues(int subplan) {
        return Objects.requireNonNull(outerValues.get(subplan));
    }

    @Override
    public Expression run(SubqueryOperator subquery, List<Expression> operands, Pipeline outer) {
        List<Expression> correlated = operands.subList(subquery.testedCount(), operands.size());
        if (correlated.stream().anyMatch(value -> value.domain().isTransient())) {
            throw DeclinedException.unsupported("A subquery in a join condition that refers to a computed column");
        }
        Run run = new Run(subquery.plan().number(), List.copyOf(correlated), correlated.isEmpty() ? null : outer);
        Answers answers = finished.get(run);
        if (answers == null) {
            answers = correlated.isEmpty()
                    ? runOnce(subquery)
                    : runFor(Combinations.of(outer, correlated), subquery, outer.resources());
            finished.put(run, answers);
        }
        Expression owner = answers.ownerOfRow();
        return switch (subquery.use()) {
            case SCALAR -> lookUp(owner, onlyRows(answers, subquery.column()));
            case EXISTS -> TruthTest.of(lookUp(owner, answers.any(row -> true)));
            case IN -> in(operands.subList(0, subquery.testedCount()), owner, answers, outer);
        };
    }

    private Answers runOnce(SubqueryOperator subquery) {
        RelNode root = subquery.plan().root();
        Flow flow = executor.open(root, Demand.everything(root, false));
        Relation rows = subquery.use() == SubqueryOperator.Use.EXISTS
                ? Materializer.atLeast(1, flow.rows(), List.of())
                : Materializer.all(flow.rows(), flow.columns());
        return new Answers(rows, Column.ofNumbers(new long[rows.rowCount()]), 1, Constant.of(0));
    }

    private Answers runFor(Combinations groups, SubqueryOperator subquery, Resources resources) {
        List<Expression> columns = new ArrayList<>(List.of(new RowNumber(groups.size())));
        columns.addAll(groups.values());
        outerValues.put(subquery.plan().number(), new Flow(Pipeline.over(groups.size(), resources), columns).stored());
        RelNode root = subquery.plan().root();
        Flow flow = executor.open(root, Demand.everything(root, false));
        if (subquery.use() == SubqueryOperator.Use.EXISTS) {
            flow = Aggregation.run(flow.rows(), List.of(flow.column(0)), List.of());
        }
        Relation rows = Materializer.all(flow.rows(), flow.columns());
        List<Column> values = rows.columns().subList(1, rows.columns().size());
        return new Answers(new Relation(rows.rowCount(), values), rows.column(0), groups.size(), groups.numberOfRow());
    }

    private static Expression lookUp(Expression owner, Column byOwner) {
        return owner instanceof Constant ? Constant.firstOf(byOwner) : new Gather(owner, 0, byOwner);
    }

    private static Column onlyRows(Answers answers, int column) {
        int[] rowOfOwner = new int[Math.max(1, answers.ownerCount())];
        Arrays.fill(rowOfOwner, Column.NO_ROW);
        for (int row = 0; row < answers.rows().rowCount(); row++) {
            int owner = (int) answers.owners().values()[row];
            if (rowOfOwner[owner] != Column.NO_ROW) {
                throw DeclinedException.dataError("a scalar subquery with more than one row");
            }
            rowOfOwner[owner] = row;
        }
        return answers.rows().column(column).take(rowOfOwner);
    }

    /** True if found; else false if there are no rows; else NULL if a NULL is on either side; else false. */
    private Expression in(List<Expression> tested, Expression owner, Answers answers, Pipeline outer) {
        Relation rows = answers.rows();
        Site site = new Site(host, outer);
        List<JoinKey> keys = new ArrayList<>();
        for (int i = 0; i < tested.size(); i++) {
            keys.add(JoinKey.of(tested.get(i), rows.column(i), false, site));
        }
        if (!(owner instanceof Constant)) {
            keys.add(new JoinKey(owner, answers.owners(), false));
        }

        Expression found = keys.size() == 1
                ? KeySet.test(keys.get(0).probe(), keys.get(0).build(), outer)
                : NullTest.isNotNull(new JoinIndex(keys, rows.rowCount(), outer).keyNumber());
        if (keys.size() == 1 && rows.rowCount() > 0 && !rows.column(0).domain().nullable()) {
            return found;
        }
        List<Expression> unknowns = new ArrayList<>();
        rows.columns().stream()
                .filter(column -> column.domain().nullable())
                .forEach(column -> unknowns.add(lookUp(owner, answers.any(column::isNull))));
        tested.forEach(value -> unknowns.add(NullTest.isNull(value)));
        Expression unknown = Logic.and(lookUp(owner, answers.any(row -> true)), Logic.or(unknowns));
        Expression notFound = Choice.orNull(Logic.not(unknown), Constant.of(false));
        return Choice.of(found, Constant.of(true), notFound);
    }
}
