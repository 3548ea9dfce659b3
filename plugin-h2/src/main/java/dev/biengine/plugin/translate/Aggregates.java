package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.function.number.RealFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.plugin.host.Argument;
import dev.biengine.plugin.host.H2Aggregate;
import dev.biengine.plugin.internals.AnalysisAccess;
import dev.biengine.plugin.value.H2ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.QueryOrderBy;
import org.h2.expression.Expression;
import org.h2.expression.ValueExpression;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueDouble;
import org.h2.value.ValueNull;
import org.h2.value.ValueNumeric;
import org.jspecify.annotations.Nullable;

/** Expresses H2's aggregates in those that the accelerator has kernels for, where that gives the same result. */
final class Aggregates {
    /** An aggregate function over some values. */
    record Measure(AggregateFunction function, List<RexNode> arguments, TypeInfo type) {
        Measure(AggregateFunction function, List<RexNode> arguments) {
            this(function, arguments, ((H2ValueType) function.type()).info());
        }
    }

    /** The measures that an aggregate needs, and how to compute it from their results. */
    record Parts(List<Measure> measures, Function<List<RexNode>, RexNode> result) {
        static Parts of(Measure measure) {
            return new Parts(List.of(measure), results -> results.get(0));
        }
    }

    private static final Set<AggregateType> ORDERED = Set.of(
            AggregateType.LISTAGG, AggregateType.ARRAY_AGG, AggregateType.JSON_ARRAYAGG, AggregateType.JSON_OBJECTAGG);

    private final Translation translation;
    private final Expressions expressions;

    Aggregates(Translation translation, Expressions expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    Parts split(AbstractAggregate any) {
        translation.type(any.getType());
        if (!(any instanceof Aggregate aggregate)) {
            return byHost(any, AggregateFunction.Kind.ORDERED);
        }
        AggregateType name = aggregate.getAggregateType();
        return switch (name) {
            case COUNT_ALL -> Parts.of(countAll(aggregate));
            case COUNT, SUM, BIT_XOR_AGG -> Parts.of(measure(name, aggregate, aggregate.isDistinct(), null));
            case MIN, MAX -> extreme(aggregate);
            case BIT_AND_AGG, BIT_OR_AGG -> Parts.of(measure(name, aggregate, false, null));
            case ANY_VALUE ->
                aggregate.getType().getValueType() == Value.CHAR
                        ? byHost(aggregate, AggregateFunction.Kind.OTHER)
                        : Parts.of(measure(AggregateType.MIN, aggregate, false, null));
            case EVERY -> Parts.of(measure(AggregateType.MIN, aggregate, false, TypeInfo.TYPE_BOOLEAN));
            case ANY -> Parts.of(measure(AggregateType.MAX, aggregate, false, TypeInfo.TYPE_BOOLEAN));
            case AVG -> average(aggregate);
            case MEDIAN -> median(aggregate);
            case PERCENTILE_CONT, PERCENTILE_DISC ->
                byHost(
                        aggregate,
                        AnalysisAccess.isDescending(aggregate)
                                ? AggregateFunction.Kind.PERCENTILE_DESCENDING
                                : AggregateFunction.Kind.PERCENTILE);
            case VAR_POP, STDDEV_POP -> variance(aggregate, AggregateType.VAR_POP);
            case VAR_SAMP, STDDEV_SAMP -> variance(aggregate, AggregateType.VAR_SAMP);
            case COVAR_POP, COVAR_SAMP, CORR, REGR_SLOPE, REGR_SXX, REGR_SYY, REGR_SXY ->
                new PairStatistics(translation, expressions, aggregate).split();
            default ->
                byHost(
                        aggregate,
                        ORDERED.contains(name) ? AggregateFunction.Kind.ORDERED : AggregateFunction.Kind.OTHER);
        };
    }

    /** H2 converts the result to its type, which strips a CHAR of its padding. */
    private Parts extreme(Aggregate aggregate) {
        Measure measure = measure(aggregate.getAggregateType(), aggregate, false, null);
        TypeInfo type = aggregate.getType();
        return type.getValueType() == Value.CHAR
                ? new Parts(List.of(measure), results -> translation.convert(results.get(0), type, type))
                : Parts.of(measure);
    }

    private Measure countAll(Aggregate aggregate) {
        if (aggregate.getFilterCondition() == null) {
            return measure(AggregateType.COUNT_ALL, false, TypeInfo.TYPE_NULL, List.of());
        }
        TypeInfo type = TypeInfo.TYPE_BOOLEAN;
        RexNode counted = filtered(aggregate, translation.constant(ValueBoolean.TRUE, type), type);
        return measure(AggregateType.COUNT, false, type, List.of(counted));
    }

    /** A measure of the aggregate's argument, converted to {@code type} if there is one. */
    private Measure measure(AggregateType name, Aggregate aggregate, boolean distinct, @Nullable TypeInfo type) {
        Expression argument = aggregate.getSubexpression(0);
        TypeInfo argumentType = type == null ? argument.getType() : type;
        RexNode value = type == null ? expressions.value(argument) : expressions.converted(argument, type);
        return measure(name, distinct, argumentType, List.of(filtered(aggregate, value, argumentType)));
    }

    private Measure measure(AggregateType name, boolean distinct, TypeInfo argumentType, List<RexNode> arguments) {
        return new Measure(translation.aggregateFunctions.of(name, distinct, argumentType), arguments);
    }

    private RexNode filtered(Aggregate aggregate, RexNode value, TypeInfo type) {
        Expression filter = aggregate.getFilterCondition();
        return filter == null ? value : translation.onlyIf(expressions.condition(filter), value, type);
    }

    private Parts average(Aggregate aggregate) {
        TypeInfo type = aggregate.getType();
        if (!DataType.isNumericType(type.getValueType())) {
            return byHost(aggregate, AggregateFunction.Kind.OTHER);
        }
        Measure sum = measure(AggregateType.SUM, aggregate, aggregate.isDistinct(), null);
        Measure count = measure(AggregateType.COUNT, aggregate, aggregate.isDistinct(), null);
        return new Parts(
                List.of(sum, count),
                results -> translation.call(
                        NumberFunction.DIVIDE,
                        "AVG",
                        type,
                        values -> divide(values[0], values[1], type),
                        translation.convert(results.get(0), sum.type(), type),
                        translation.convert(results.get(1), count.type(), type)));
    }

    private static Value divide(Value sum, Value count, TypeInfo type) {
        if (sum instanceof ValueDecfloat decimal && !decimal.isFinite()) {
            throw DeclinedException.dataError("an average of values that are not finite");
        }
        return sum instanceof ValueNull ? sum : sum.divide(count, type);
    }

    private Parts median(Aggregate median) {
        if (median.isDistinct()) {
            return byHost(median, AggregateFunction.Kind.OTHER);
        }
        Expression half = ValueExpression.get(ValueNumeric.get(new BigDecimal("0.5")));
        Aggregate percentile = new Aggregate(AggregateType.PERCENTILE_CONT, new Expression[] {half}, null, false);
        QueryOrderBy order = new QueryOrderBy();
        order.expression = standIn(median.getSubexpression(0));
        percentile.setOrderByList(new ArrayList<>(List.of(order)));
        percentile.optimize(translation.session);
        percentile.setFilterCondition(median.getFilterCondition());
        return byHost(percentile, AggregateFunction.Kind.PERCENTILE);
    }

    /** Takes an expression's place where H2 would optimize it a second time. */
    private Expression standIn(Expression expression) {
        Argument argument = new Argument(expression, 0);
        expressions.scope().bind(argument, expressions.value(expression));
        return argument;
    }

    private Parts variance(Aggregate aggregate, AggregateType variance) {
        if (aggregate.isDistinct()) {
            return byHost(aggregate, AggregateFunction.Kind.OTHER);
        }
        Measure measure = measure(variance, aggregate, false, TypeInfo.TYPE_DOUBLE);
        if (aggregate.getAggregateType() == variance) {
            return Parts.of(measure);
        }
        return new Parts(
                List.of(measure),
                results -> translation.call(
                        RealFunction.SQRT,
                        "SQUARE_ROOT",
                        TypeInfo.TYPE_DOUBLE,
                        values -> values[0] instanceof ValueNull
                                ? values[0]
                                : ValueDouble.get(Math.sqrt(values[0].getDouble())),
                        results.get(0)));
    }

    private Parts byHost(AbstractAggregate aggregate, AggregateFunction.Kind kind) {
        Expression filter = aggregate.getFilterCondition();
        RexNode wanted = filter == null ? null : expressions.condition(filter);
        List<RexNode> arguments = new ArrayList<>();
        for (Expression argument : AnalysisAccess.arguments(aggregate)) {
            RexNode value = expressions.operand(argument);
            arguments.add(
                    wanted == null || value instanceof RexInputRef || value instanceof RexDynamicParam
                            ? value
                            : translation.onlyIf(wanted, value, argument.getType()));
        }
        if (wanted != null) {
            arguments.add(translation.asValue(wanted));
        }
        TypeInfo type = actualType(aggregate);
        AggregateFunction function = new AggregateFunction(
                kind,
                aggregate instanceof Aggregate builtIn && builtIn.isDistinct(),
                type.getValueType() == Value.UNKNOWN
                        ? new H2ValueType(type, translation.session.getDatabase())
                        : translation.type(type),
                new H2Aggregate(aggregate, type, translation.session));
        return Parts.of(new Measure(function, arguments, aggregate.getType()));
    }

    /** A median is declared NUMERIC, but keeps its argument's type where it needs no interpolation. */
    private static TypeInfo actualType(AbstractAggregate any) {
        if (any instanceof Aggregate aggregate
                && (aggregate.getAggregateType() == AggregateType.MEDIAN
                        || aggregate.getAggregateType() == AggregateType.PERCENTILE_CONT)) {
            List<Expression> arguments = AnalysisAccess.arguments(aggregate);
            if (arguments.get(arguments.size() - 1).getType().getValueType()
                    != any.getType().getValueType()) {
                return TypeInfo.TYPE_UNKNOWN;
            }
        }
        return any.getType();
    }
}
