package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.host.Argument;
import dev.biengine.plugin.host.H2Aggregate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.expression.Expression;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.value.TypeInfo;

/** Makes aggregates without FILTER or order. Equal ones are the same function, so that they are computed once. */
final class AggregateFunctions {
    private record Signature(AggregateType name, boolean distinct, TypeInfo argument) {}

    private final Translation translation;
    private final Map<Signature, AggregateFunction> functions = new HashMap<>();

    AggregateFunctions(Translation translation) {
        this.translation = translation;
    }

    AggregateFunction of(AggregateType name, boolean distinct, TypeInfo argument) {
        return functions.computeIfAbsent(new Signature(name, distinct, argument), this::create);
    }

    /** An aggregate of some fields of this type, without DISTINCT. */
    PlanBuilder.Measure ofFields(AggregateType name, TypeInfo type, List<Integer> fields) {
        return new PlanBuilder.Measure(of(name, false, type), fields);
    }

    /** The value that a whole group has in common. */
    AggregateFunction shared(TypeInfo type) {
        return of(AggregateType.MIN, false, type).as(AggregateFunction.Kind.SHARED);
    }

    private AggregateFunction create(Signature signature) {
        AggregateType name = signature.name();
        Expression[] arguments =
                new Expression[name == AggregateType.COUNT_ALL ? 0 : name == AggregateType.REGR_SXY ? 2 : 1];
        Arrays.setAll(arguments, position -> new Argument(signature.argument(), position));
        Aggregate aggregate =
                (Aggregate) new Aggregate(name, arguments, null, signature.distinct()).optimize(translation.session);
        return new AggregateFunction(
                kindOf(name),
                signature.distinct(),
                translation.type(aggregate.getType()),
                new H2Aggregate(aggregate, aggregate.getType(), translation.session));
    }

    private static AggregateFunction.Kind kindOf(AggregateType name) {
        return switch (name) {
            case COUNT_ALL -> AggregateFunction.Kind.COUNT;
            case BIT_AND_AGG, BIT_OR_AGG, BIT_XOR_AGG -> AggregateFunction.Kind.OTHER;
            case ARRAY_AGG -> AggregateFunction.Kind.ORDERED;
            case REGR_SXY -> AggregateFunction.Kind.CO_MOMENT;
            default -> AggregateFunction.Kind.valueOf(name.name());
        };
    }
}
