package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.function.logic.Conditional;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.host.H2Values;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.state.MaterializedView;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.expression.ValueExpression;
import org.h2.result.SortOrder;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.h2.util.HasSQL;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNull;

/** What the translators of one statement share. They throw {@link DeclinedException} at what cannot be accelerated. */
final class Translation {
    /** The tables, views and subqueries that one statement may have, which bounds the time to plan it. */
    private static final int MAX_QUERY_PARTS = 5_000;

    final SessionLocal session;
    final PlanBuilder plans = new PlanBuilder();
    final Constants constants;
    final AggregateFunctions aggregateFunctions = new AggregateFunctions(this);
    final TableDeviations tableDeviations;
    final IndexLookups indexLookups;
    final References references = new References();
    final SharedTables sharedTables = new SharedTables();

    private final List<Table> tables = new ArrayList<>();

    private final List<LongFunction<RowLimit>> limits = new ArrayList<>();
    private final IdentityHashMap<Table, Integer> tableNumbers = new IdentityHashMap<>();
    private final Map<Integer, TableView> views = new HashMap<>();
    private final List<TableView> viewsRead = new ArrayList<>();
    private final Set<Integer> closedPlans = new HashSet<>();
    private final boolean sealsViews;
    private Safety safety;
    private int queryParts;

    Translation(Query statement, boolean sealsViews) {
        this.sealsViews = sealsViews;
        session = statement.getSession();
        safety = Inspection.ofOwnText(statement).and(Inspection.ofFoldedCalls(statement));
        constants = new Constants(session);
        tableDeviations = new TableDeviations(constants);
        indexLookups = new IndexLookups(session, constants);
    }

    Bindings bindings() {
        return new Bindings(tables, constants.suppliers(), limits, views, safety, constants.literals());
    }

    int tableNumber(Table table) {
        return tableNumbers.computeIfAbsent(table, absent -> {
            tables.add(table);
            return tables.size() - 1;
        });
    }

    /** Compiles a view's query anew: its own is shared between sessions, and may be out of date. */
    Query queryOf(TableView view) {
        Query query = session.prepareQueryExpression(view.getQuerySQL(), view.getQueryScope());
        safety = safety.and(Inspection.ofOwnText(query));
        viewsRead.add(view);
        return query;
    }

    List<TableView> viewsRead() {
        return viewsRead;
    }

    /**
     * What a view's readers get of its plan. That of a materialized view stays in one piece, so that its stored rows can
     * take its place.
     */
    RelNode asView(TableView view, RelNode query) {
        RelNode rows = query;
        if (MaterializedView.of(view) != null) {
            Subplan plan = close(rows);
            views.put(plan.number(), view);
            rows = plans.shared(plan);
        }
        return sealsViews ? plans.shared(close(rows)) : rows;
    }

    /** The numbers of the shared plans into which no condition may move. */
    Set<Integer> closedPlans() {
        return closedPlans;
    }

    private Subplan close(RelNode rows) {
        Subplan plan = new Subplan(plans.nextSubplan(), Optimizer.optimize(rows));
        closedPlans.add(plan.number());
        return plan;
    }

    int limitNumber(LongFunction<RowLimit> limit) {
        limits.add(limit);
        return limits.size() - 1;
    }

    /** {@code sortType} is in the flags of H2's {@link SortOrder}. */
    SortKey sortKey(int column, int sortType) {
        int explicit = session.getDatabase().getDefaultNullOrdering().addExplicitNullOrdering(sortType);
        return new SortKey(column, (explicit & SortOrder.DESCENDING) != 0, (explicit & SortOrder.NULLS_FIRST) != 0);
    }

    void countQueryPart() {
        if (++queryParts > MAX_QUERY_PARTS) {
            throw DeclinedException.tooLarge(
                    "The query has more than " + MAX_QUERY_PARTS + " tables, views and subqueries");
        }
    }

    ValueType type(TypeInfo type) {
        if (!H2ValueType.isCacheable(type)) {
            throw DeclinedException.unsupported("A value of type " + Value.getTypeName(type.getValueType()));
        }
        return new H2ValueType(type, session.getDatabase());
    }

    RexNode constant(Value value, TypeInfo type) {
        return plans.constant(constants.converted(ValueExpression.get(value), type));
    }

    ScalarOperator operator(ScalarFunction definition, String name, TypeInfo type, HostFunction function) {
        boolean conditional = definition instanceof Conditional;
        if (DataType.isLargeObject(type.getValueType()) && !conditional) {
            throw DeclinedException.unsupported("A function that makes a " + Value.getTypeName(type.getValueType()));
        }
        boolean hasKernel = conditional || Catalogue.suitsKernels(type, session.getMode());
        return new ScalarOperator(
                hasKernel ? definition : ScalarFunction.BY_HOST,
                name + ':' + type.getSQL(HasSQL.DEFAULT_SQL_FLAGS),
                type(type),
                function);
    }

    /** A call of a function that is written in H2's values. */
    RexNode call(
            ScalarFunction definition,
            String name,
            TypeInfo type,
            Function<Value[], Value> function,
            RexNode... operands) {
        return plans.value(operator(definition, name, type, H2Values.function(type, function)), List.of(operands));
    }

    /** H2's implicit conversion. */
    RexNode convert(RexNode value, TypeInfo from, TypeInfo to) {
        boolean changesNothing = from.getValueType() == to.getValueType()
                && to.getValueType() != Value.CHAR
                && to.getExtTypeInfo() == null;
        return changesNothing ? value : plans.value(conversion(to), List.of(value));
    }

    /** A condition as a BOOLEAN value. */
    RexNode asValue(RexNode condition) {
        return plans.value(conversion(TypeInfo.TYPE_BOOLEAN), List.of(condition));
    }

    /** A value as a condition. */
    RexNode asCondition(RexNode value) {
        return plans.condition(conversion(TypeInfo.TYPE_BOOLEAN), value);
    }

    /** {@code CASE}, from conditions and values in turn and then the value for ELSE. */
    RexNode choose(TypeInfo type, List<RexNode> operands) {
        return plans.value(operator(Conditional.CASE, "CASE", type, HostFunction.NONE), operands);
    }

    RexNode coalesce(TypeInfo type, List<RexNode> operands) {
        return plans.value(operator(Conditional.COALESCE, "COALESCE", type, HostFunction.NONE), operands);
    }

    /** The value where the condition is true, and otherwise NULL. */
    RexNode onlyIf(RexNode condition, RexNode value, TypeInfo type) {
        return choose(type, List.of(condition, value, constant(ValueNull.INSTANCE, type)));
    }

    private ScalarOperator conversion(TypeInfo type) {
        return operator(Conversion.CONVERT, "CONVERT", type, H2Values.conversionTo(type, session));
    }
}
