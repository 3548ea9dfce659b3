package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.result.SortOrder;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueNull;

/** Translates what every kind of query may end with: DISTINCT, ORDER BY, OFFSET and FETCH. */
final class ResultTranslator {
    private final Translation translation;
    private final PlanBuilder plans;
    private final Query query;
    private final int leading;

    ResultTranslator(Translation translation, Query query, Correlation correlation) {
        this.translation = translation;
        this.query = query;
        plans = translation.plans;
        leading = correlation.leadingFields();
    }

    /** Sorts by fields that are unique to each row, as H2 lists groups. */
    static RelNode sortedBy(PlanBuilder plans, RelNode input, List<RexNode> fields) {
        Fields all = new Fields(plans.fields(0, PlanBuilder.width(input)));
        return plans.order(input, new Order(List.of(), List.of(), ascending(all, fields), Order.NO_LIMIT, false));
    }

    RelNode finish(Output rows, QueryTranslator.Use use) {
        if (!Stream.of(query.getOffset(), query.getFetch())
                .filter(Objects::nonNull)
                .allMatch(translation.constants::isConstant)) {
            throw DeclinedException.unsupported("An OFFSET or FETCH that is not constant");
        }
        boolean limited = query.getOffset() != null || query.getFetch() != null;
        Output output = rows;
        int[] distinctOn = query instanceof Select select ? QueryAccess.distinctOnIndexes(select) : null;
        if (distinctOn != null) {
            output = distinctOn(
                    output,
                    Arrays.stream(distinctOn).mapToObj(output.columns()::get).toList());
        } else if (query.isStandardDistinct() && (limited || use != QueryTranslator.Use.MEMBERS)) {
            output = distinct(output);
        }
        boolean isStatement = use == QueryTranslator.Use.STATEMENT;
        int limit = limited || isStatement
                ? translation.limitNumber(maxRows -> limit(isStatement ? maxRows : 0))
                : Order.NO_LIMIT;
        output = order(output, List.of(), limit, query.isWithTies());
        List<RexNode> visible = plans.fields(0, leading);
        visible.addAll(output.columns().subList(0, query.getColumnCount()));
        return plans.project(output.plan(), visible);
    }

    private Output distinct(Output input) {
        int visible = query.getColumnCount();
        List<RexNode> fields = plans.fields(0, leading);
        fields.addAll(input.columns());
        List<PlanBuilder.Measure> hidden = new ArrayList<>();
        for (int column = visible; column < input.columns().size(); column++) {
            TypeInfo type = query.getExpressions().get(column).getType();
            hidden.add(new PlanBuilder.Measure(translation.aggregateFunctions.shared(type), List.of(leading + column)));
        }
        RelNode rows = sortedBy(plans, input.plan(), input.naturalOrder());
        RelNode plan = plans.aggregate(plans.project(rows, fields), leading + visible, hidden);
        return new Output(plan, plans.fields(leading, fields.size()), plans.fields(leading, leading + visible));
    }

    private Output distinctOn(Output input, List<RexNode> keys) {
        List<RexNode> columns = new ArrayList<>(input.columns());
        columns.addAll(keys);
        int firstOnly = translation.limitNumber(maxRows -> new RowLimit(0, 1, false));
        Output first = order(new Output(input.plan(), columns, input.naturalOrder()), keys, firstOnly, false);
        int width = input.columns().size();
        return new Output(
                first.plan(), first.columns().subList(0, width), first.columns().subList(width, columns.size()));
    }

    /** Only the sort keys are computed here; other columns are computed later, for the rows that are kept. */
    private Output order(Output input, List<RexNode> partition, int limit, boolean withTies) {
        Fields fields = new Fields(plans.fields(0, PlanBuilder.width(input.plan())));
        List<SortKey> keys = new ArrayList<>();
        SortOrder sort = QueryAccess.sort(query);
        for (int i = 0; sort != null && i < sort.getQueryColumnIndexes().length; i++) {
            RexNode key = input.columns().get(sort.getQueryColumnIndexes()[i]);
            keys.add(translation.sortKey(fields.placeOf(key), sort.getSortTypes()[i]));
        }
        List<RexNode> allPartition = plans.fields(0, leading);
        allPartition.addAll(partition);
        Order order = new Order(
                ascending(fields, allPartition),
                keys,
                ascending(fields, input.naturalOrder()),
                limit,
                withTies && sort != null);
        List<RexNode> columns = input.columns().stream()
                .map(column -> fields.values().contains(column) ? plans.field(fields.placeOf(column)) : column)
                .toList();
        return new Output(plans.order(plans.project(input.plan(), fields.values()), order), columns, List.of());
    }

    private static List<SortKey> ascending(Fields fields, List<RexNode> values) {
        return fields.placesOf(values).stream().map(SortKey::ascending).toList();
    }

    private RowLimit limit(long maxRows) {
        long offset = query.getOffset() == null ? 0 : count(query.getOffset());
        long fetch = query.getFetch() == null ? RowLimit.ALL : count(query.getFetch());
        fetch = maxRows > 0 ? Math.min(fetch, maxRows) : fetch;
        if (query.isFetchPercent() && fetch > 100) {
            throw DeclinedException.dataError("more than 100 percent in FETCH");
        }
        return new RowLimit(offset, fetch, query.isFetchPercent());
    }

    private long count(Expression expression) {

        Value value = expression.getValue(translation.session);
        if (value instanceof ValueNull || value.getLong() < 0) {
            throw DeclinedException.dataError("an OFFSET or FETCH that is negative or NULL");
        }
        return value.getLong();
    }
}
