package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.plan.Window.Function;
import dev.biengine.plugin.internals.AnalysisAccess;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.Expression;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.analysis.WindowFunction;
import org.h2.expression.analysis.WindowFunctionType;
import org.h2.value.TypeInfo;
import org.h2.value.ValueInteger;
import org.h2.value.ValueNull;

/** Collects the calls of one window, and the fields that they read. */
final class WindowCalls {
    /** The value of a window function. */
    @FunctionalInterface
    interface Result {
        /** The value, given the field that holds the window's first call. */
        RexNode of(int firstCall);
    }

    private final Translation translation;
    private final Expressions expressions;
    private final Aggregates aggregates;
    private final WindowFrames frames;
    private final Fields fields;
    private final List<Window.Call> calls = new ArrayList<>();

    WindowCalls(Translation translation, Scope scope, Fields fields) {
        this.translation = translation;
        this.fields = fields;
        expressions = new Expressions(translation, scope);
        aggregates = new Aggregates(translation, expressions);
        frames = new WindowFrames(translation, scope, fields);
    }

    Window window(List<Integer> partition, List<SortKey> order) {
        return new Window(partition, order, calls);
    }

    Result add(DataAnalysisOperation operation) {
        Window.Frame frame = frames.of(operation);
        if (operation instanceof WindowFunction function) {
            return add(function, frame);
        }
        Deviations.checkWindow((AbstractAggregate) operation, translation.tableDeviations.isInTable());
        Aggregates.Parts parts = aggregates.split((AbstractAggregate) operation);
        List<Result> results = new ArrayList<>();
        for (Aggregates.Measure measure : parts.measures()) {
            if (measure.function().dependsOnOrder() && WindowFrames.isReadEitherWayByH2(operation, frame)) {
                throw DeclinedException.unsupported(
                        "An order-dependent aggregate from a varying offset to UNBOUNDED FOLLOWING");
            }
            results.add(aggregate(measure.function(), measure.arguments(), frame));
        }
        return first -> parts.result()
                .apply(results.stream().map(result -> result.of(first)).toList());
    }

    private Result add(WindowFunction function, Window.Frame frame) {
        List<Expression> arguments = AnalysisAccess.arguments(function);
        TypeInfo type = function.getType();
        RexNode one = translation.constant(ValueInteger.get(1), TypeInfo.TYPE_INTEGER);
        RexNode distance = arguments.size() > 1 ? expressions.converted(arguments.get(1), TypeInfo.TYPE_INTEGER) : one;
        WindowFunctionType name = function.getFunctionType();
        return switch (name) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST ->
                call(Function.valueOf(name.name()), function, frame);
            case NTILE -> call(Function.NTILE, function, frame, expressions.converted(arguments.get(0), type));
            case LEAD, LAG -> {
                RexNode otherwise = arguments.size() > 2
                        ? expressions.converted(arguments.get(2), type)
                        : translation.constant(ValueNull.INSTANCE, type);
                RexNode value = expressions.value(arguments.get(0));
                yield call(Function.valueOf(name.name()), function, frame, value, distance, otherwise);
            }
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> {
                boolean fromLast = name == WindowFunctionType.LAST_VALUE || AnalysisAccess.isFromLast(function);
                RexNode value = expressions.value(arguments.get(0));
                yield call(
                        fromLast ? Function.NTH_FROM_LAST : Function.NTH_FROM_FIRST, function, frame, value, distance);
            }
            case RATIO_TO_REPORT -> ratio(expressions.converted(arguments.get(0), type), frame);
        };
    }

    private Result ratio(RexNode value, Window.Frame frame) {
        // The sum of REALs is H2's one sum that adds doubles as doubles.
        AggregateFunction inOrder = translation
                .aggregateFunctions
                .of(AggregateType.SUM, false, TypeInfo.TYPE_REAL)
                .as(AggregateFunction.Kind.ORDERED);
        Result total = aggregate(inOrder, List.of(value), frame);
        return first -> translation.call(
                ScalarFunction.BY_HOST,
                "RATIO",
                TypeInfo.TYPE_DOUBLE,
                values -> values[0] instanceof ValueNull || values[1].getSignum() == 0
                        ? ValueNull.INSTANCE
                        : values[0].divide(values[1], TypeInfo.TYPE_DOUBLE),
                value,
                total.of(first));
    }

    private Result call(Function kind, WindowFunction function, Window.Frame frame, RexNode... arguments) {
        return register(new Window.Call(
                kind,
                fields.placesOf(List.of(arguments)),
                frame,
                AnalysisAccess.ignoresNulls(function),
                translation.type(function.getType()),
                null));
    }

    private Result aggregate(AggregateFunction function, List<RexNode> arguments, Window.Frame frame) {
        return register(new Window.Call(
                Function.AGGREGATE, fields.placesOf(arguments), frame, false, function.type(), function));
    }

    private Result register(Window.Call call) {
        if (!calls.contains(call)) {
            calls.add(call);
        }
        int index = calls.indexOf(call);
        return first -> translation.plans.field(first + index);
    }
}
