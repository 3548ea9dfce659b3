package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueDouble;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** Expresses COVAR, CORR and the REGR functions in the count, variances and co-moment of the pairs without a NULL. */
final class PairStatistics {
    private static final TypeInfo DOUBLE = TypeInfo.TYPE_DOUBLE;

    /** A statistic from the number of pairs and the results of other measures; null for NULL. */
    @FunctionalInterface
    private interface Formula {
        @Nullable
        Double of(double count, double[] results);
    }

    private final Translation translation;

    private final AggregateType name;
    private final RexNode y;
    private final RexNode x;

    PairStatistics(Translation translation, Expressions expressions, Aggregate aggregate) {
        this.translation = translation;

        name = aggregate.getAggregateType();
        PlanBuilder plans = translation.plans;
        RexNode first = expressions.converted(aggregate.getSubexpression(0), DOUBLE);
        RexNode second = expressions.converted(aggregate.getSubexpression(1), DOUBLE);
        List<RexNode> conditions = new ArrayList<>();
        if (aggregate.getFilterCondition() != null) {
            conditions.add(expressions.condition(aggregate.getFilterCondition()));
        }
        conditions.add(plans.isNotNull(first));
        conditions.add(plans.isNotNull(second));
        y = translation.onlyIf(plans.and(conditions), first, DOUBLE);
        x = translation.onlyIf(plans.and(conditions), second, DOUBLE);
    }

    Aggregates.Parts split() {
        Aggregates.Measure coMoment = measure(AggregateType.REGR_SXY, y, x);
        Aggregates.Measure varianceOfY = measure(AggregateType.VAR_POP, y);
        Aggregates.Measure varianceOfX = measure(AggregateType.VAR_POP, x);
        return switch (name) {
            case REGR_SXY -> Aggregates.Parts.of(coMoment);
            case REGR_SYY -> formula((count, of) -> of[0] * count, varianceOfY);
            case REGR_SXX -> formula((count, of) -> of[0] * count, varianceOfX);
            case COVAR_POP -> formula((count, of) -> of[0] / count, coMoment);
            case COVAR_SAMP -> formula((count, of) -> count < 2 ? null : of[0] / (count - 1), coMoment);
            case REGR_SLOPE ->
                formula((count, of) -> of[1] == 0 ? null : of[0] / (of[1] * count), coMoment, varianceOfX);
            case CORR -> formula(PairStatistics::correlation, toNormalize(coMoment), varianceOfY, varianceOfX);
            default -> throw new IllegalArgumentException("Not a statistic of pairs: " + name);
        };
    }

    private static @Nullable Double correlation(double count, double[] of) {
        return of[1] == 0 || of[2] == 0 ? null : of[0] / Math.sqrt((of[1] * count) * (of[2] * count));
    }

    private static Aggregates.Measure toNormalize(Aggregates.Measure coMoment) {
        return new Aggregates.Measure(
                coMoment.function().as(AggregateFunction.Kind.CO_MOMENT_TO_NORMALIZE), coMoment.arguments());
    }

    private Aggregates.Measure measure(AggregateType function, RexNode... arguments) {
        return new Aggregates.Measure(translation.aggregateFunctions.of(function, false, DOUBLE), List.of(arguments));
    }

    private Aggregates.Parts formula(Formula formula, Aggregates.Measure... inputs) {
        List<Aggregates.Measure> measures = new ArrayList<>(List.of(inputs));
        measures.add(measure(AggregateType.COUNT, y));
        return new Aggregates.Parts(
                measures,
                results -> translation.call(
                        ScalarFunction.BY_HOST,
                        name.name(),
                        DOUBLE,
                        values -> apply(formula, values),
                        results.toArray(RexNode[]::new)));
    }

    private static Value apply(Formula formula, Value[] values) {
        if (Arrays.stream(values).anyMatch(ValueNull.class::isInstance)) {
            return ValueNull.INSTANCE;
        }
        double[] results = new double[values.length];
        Arrays.setAll(results, index -> values[index].getDouble());
        Double statistic = formula.of(results[values.length - 1], results);
        return statistic == null ? ValueNull.INSTANCE : ValueDouble.get(statistic);
    }
}
