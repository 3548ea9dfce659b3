package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.aggregate.Grouping.Parallelism;
import dev.biengine.accelerator.aggregate.Measures.Result;
import dev.biengine.accelerator.estimate.Estimate;
import dev.biengine.accelerator.estimate.Estimates;
import dev.biengine.accelerator.estimate.FloatErrors;
import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds each SQL aggregate from accumulators, or leaves it to the host where they would not give its exact result. */
final class AggregateKernels {

    private final Measures measures;
    private final Estimates estimates;
    private final Pipeline rows;
    private final boolean exactlyByHost;
    private final Map<Expression, Result> sums = new HashMap<>();
    private final Map<Expression, LongDivision> divisions = new HashMap<>();
    private final Map<LongDivision, Expression> presences = new HashMap<>();

    AggregateKernels(Measures measures, Pipeline rows, boolean exactlyByHost) {
        this.measures = measures;
        this.rows = rows;
        estimates = new Estimates(rows);
        this.exactlyByHost = exactlyByHost;
    }

    Result add(AggregateFunction function, List<Expression> arguments) {
        Result result = kernel(function, arguments);
        return result != null
                ? result
                : measures.add(
                        arguments,
                        Parallelism.NONE,
                        () -> new HostAccumulator(
                                function, arguments, rows.resources().memory()));
    }

    private @Nullable Result kernel(AggregateFunction function, List<Expression> arguments) {
        ValueType type = function.type();
        return switch (function.kind()) {
            case COUNT -> typed(type, count(function, arguments));
            case SUM, PARTIAL_SUM -> sum(function, arguments.get(0));
            case SUM_OF_PARTS -> rounded(type, add(function.as(AggregateFunction.Kind.SUM), arguments));
            case MIN -> extreme(arguments.get(0), false);
            case MAX -> extreme(arguments.get(0), true);
            case SHARED -> measures.addShared(arguments.get(0));
            case PERCENTILE, PERCENTILE_DESCENDING ->
                arguments.size() == 2 ? percentile(function, arguments.get(0), arguments.get(1)) : null;
            case VAR_POP -> variance(function, arguments.get(0), 0);
            case VAR_SAMP -> variance(function, arguments.get(0), 1);
            case CO_MOMENT, CO_MOMENT_TO_NORMALIZE -> coMoment(type, arguments);
            case OTHER, ORDERED -> null;
        };
    }

    private Result count(AggregateFunction function, List<Expression> arguments) {
        if (function.distinct()) {
            return measures.add(
                    Canonical.forEquality(arguments.get(0), rows.resources()), true, value -> new Count(null));
        }
        if (arguments.isEmpty()) {
            return measures.count(null);
        }
        LongDivision division = divisionOf(arguments.get(0));
        if (division != null) {
            return measures.count(presenceOf(division));
        }
        Estimate estimate = estimateOfFloats(arguments.get(0));
        if (estimate == null) {
            return measures.count(arguments.get(0));
        }
        // A quotient whose divisor can be zero is nullable.
        if (estimate.value().domain().nullable()) {
            measures.add(estimate.value(), false, UnknownCheck::new);
        }
        return measures.count(estimate.value());
    }

    private @Nullable LongDivision divisionOf(Expression argument) {
        return divisions.computeIfAbsent(argument, quotient -> LongDivision.of(quotient, rows));
    }

    /** Null unless the argument is DECFLOAT arithmetic on doubles, whose sum or variance needs only 12 digits. */
    private @Nullable Estimate estimateOfFloats(Expression argument) {
        Domain domain = argument.domain();
        Estimate estimate =
                ((domain.isBoxed() && domain.type().kind() == Kind.DECFLOAT) || Estimates.restsOnHost(argument))
                                && !exactlyByHost
                                && hasManyRows()
                        ? estimates.of(argument)
                        : null;
        return estimate != null && estimate.ofFloats() ? estimate : null;
    }

    private boolean hasManyRows() {
        return rows.estimatedRows() >= FloatErrors.MIN_ROWS_TO_ROUND;
    }

    private @Nullable Result sum(AggregateFunction function, Expression exact) {
        LongDivision division = function.distinct() ? null : divisionOf(exact);
        if (division != null) {
            return sumOfQuotients(function.type(), division);
        }
        Estimate estimate = function.distinct() ? null : estimateOfFloats(exact);
        Expression argument = estimate == null ? exact : estimate.value();
        Domain domain = argument.domain();
        ValueType type = function.type();
        boolean distinct = function.distinct();
        Result sum = null;
        if (domain.isScaled() && !distinct && fitsInLong(domain)) {
            Result units = sumOfUnits(argument);
            sum = groups -> Retyped.of(units.of(groups), type, domain.codec());
        } else if (domain.isScaled()) {
            boolean fits = fitsInLong(domain);
            sum = measures.add(Retyped.of(argument, type), distinct, fits ? LongSum::new : WideSum::new);
        } else if (domain.isWide()) {
            sum = measures.add(argument, distinct, value -> new WideDecimalSum(value, type));
        } else if (domain.codec() instanceof Codec.FloatBits && !exactlyByHost) {
            sum = estimate == null
                    ? measures.add(
                            argument,
                            distinct,
                            value -> new FloatSum(
                                    value, null, function, rows.resources().memory()))
                    : measures.add(
                            estimate.tight() ? List.of(argument) : List.of(argument, estimate.error()),
                            Parallelism.PARTITIONED,
                            () -> new FloatSum(
                                    argument,
                                    estimate,
                                    function,
                                    rows.resources().memory()));
        } else if (domain.codec() instanceof Codec.MixedScale && !distinct) {
            Expression numbers = Retyped.of(Tags.numberOf(argument), type);
            Result number = measures.add(numbers, false, fitsInLong(numbers.domain()) ? LongSum::new : WideSum::new);
            Expression ownScale = Choice.orNull(NullTest.isNotNull(argument), MixedScales.scaleOf(argument));
            Result scale = MixedScales.scaleOf(argument) instanceof Constant always
                    ? groups -> always
                    : measures.add(ownScale, false, value -> new Extreme(value, true));
            sum = groups -> withScale(type, number.of(groups), scale.of(groups));
        }
        return sum == null ? null : measures.nullIfEmpty(argument, sum);
    }

    private static Expression withScale(ValueType type, Expression sum, Expression scale) {
        if (sum.domain().isScaled() && sum.domain().magnitude() < 0x1p56) {
            return MixedScales.join(type, sum, scale);
        }
        HostFunction rescale = parts -> parts[0] == null || parts[1] == null
                ? null
                : type.fromDecimal(type.toDecimal(parts[0]).setScale(((Long) parts[1]).intValue()));
        return new HostCall(
                type,
                ScalarFunction.BY_HOST,
                rescale,
                List.of(sum, Retyped.of(scale, BuiltInType.BIGINT)),
                Constant.of(true));
    }

    private Result sumOfQuotients(ValueType type, LongDivision division) {
        Result sum = measures.add(
                List.of(division.dividend(), division.divisor()),
                Parallelism.PARTITIONED,
                () -> new QuotientSum(division));
        return measures.nullIfEmpty(presenceOf(division), groups -> Retyped.of(sum.of(groups), type));
    }

    private Expression presenceOf(LongDivision division) {
        return presences.computeIfAbsent(division, LongDivision::presence);
    }

    /** The sum of {@code x * a + b} comes from the sum and the count of {@code x}, which other sums may share. */
    private Result sumOfUnits(Expression summed) {
        if (summed.source() instanceof Linear linear && linear.termMagnitude() * rows.maxRows() < 0x1p61) {
            Result inner = sumOfUnits(linear.operand());
            Result count = measures.count(linear.operand());
            return groups -> Arithmetic.add(
                    Linear.of(inner.of(groups), linear.factor(), 0), Linear.of(count.of(groups), linear.addend(), 0));
        }
        return sums.computeIfAbsent(summed.source(), source -> measures.add(summed, false, LongSum::new));
    }

    private boolean fitsInLong(Domain summed) {
        return summed.sumFitsInLong(rows.maxRows());
    }

    private @Nullable Result extreme(Expression argument, boolean largest) {
        Domain domain = argument.domain();
        Result estimated = Estimates.restsOnHost(argument) ? estimatedExtreme(argument, largest) : null;
        if (estimated != null) {
            return estimated;
        }
        if (domain.codec() instanceof Codec.Tagged && !exactlyByHost) {
            return measures.add(argument, false, value -> new TaggedExtreme(value, largest));
        }
        if (domain.isOrdered()) {
            return measures.nullIfEmpty(argument, measures.add(argument, false, value -> new Extreme(value, largest)));
        }
        if (domain.codec() instanceof Codec.Coded coded
                && domain.isCanonical()
                && Canonical.paysToRank(coded.dictionary(), rows.estimatedRows())
                && !coded.dictionary().seldomRepeats()) {
            return extremeByRank(argument, largest);
        }
        if (domain.hasOrderedBytes()) {
            Expression bytes = ByteValues.of(argument);
            return measures.add(
                    List.of(bytes),
                    Parallelism.MERGED,
                    () -> new ByteExtreme(bytes, largest, rows.resources().memory()));
        }
        return domain.isBoxed() ? estimatedExtreme(argument, largest) : null;
    }

    /** The rank is the high half of the long that is compared, and the code the low one. */
    private Result extremeByRank(Expression coded, boolean largest) {
        Expression ranked =
                Arithmetic.add(Linear.of(Canonical.forOrder(coded, rows.resources()), 1L << Integer.SIZE, 0), coded);
        Result best = measures.add(
                Retyped.of(ranked, BuiltInType.BIGINT, Codec.WHOLE), false, value -> new Extreme(value, largest));
        return measures.nullIfEmpty(
                coded,
                groups -> Retyped.of(
                        Quotient.remainder(best.of(groups), 1L << Integer.SIZE, RoundingMode.FLOOR),
                        coded.domain().withNullable(false)));
    }

    private @Nullable Result estimatedExtreme(Expression argument, boolean largest) {
        Estimate estimate = estimates.of(argument);
        if (estimate == null) {
            return null;
        }
        EstimatedExtreme.Inputs inputs = EstimatedExtreme.Inputs.of(argument, estimate, largest);
        // Of equal values that print differently, the first wins.
        Parallelism allowed = argument.domain().type().hasOneFormPerValue() ? Parallelism.MERGED : Parallelism.NONE;
        return measures.add(
                List.of(inputs.best(), inputs.worst(), inputs.exact()),
                allowed,
                () -> new EstimatedExtreme(inputs, rows.resources().memory()));
    }

    private @Nullable Result variance(AggregateFunction function, Expression argument, int lostDegrees) {
        Estimate estimate = estimateOfFloats(argument);
        Estimate tight = estimate != null && estimate.tight() ? estimate : null;
        Expression doubles = Moments.moderateDoubles(tight == null ? argument : tight.value(), function.type());
        return doubles == null
                ? null
                : measures.add(List.of(doubles), Parallelism.NONE, () -> new Variance(doubles, lostDegrees, tight));
    }

    private @Nullable Result coMoment(ValueType type, List<Expression> arguments) {
        Expression y = Moments.moderateDoubles(arguments.get(0), type);
        Expression x = Moments.moderateDoubles(arguments.get(1), type);
        return y == null || x == null ? null : measures.add(List.of(y, x), Parallelism.NONE, () -> new CoMoment(y, x));
    }

    private @Nullable Result percentile(AggregateFunction function, Expression fraction, Expression value) {
        if (!(fraction instanceof Constant constant)
                || !PercentileOfSorted.isFraction(constant)
                || !(value.domain().isOrdered() || (value.domain().codec() instanceof Codec.Tagged && !exactlyByHost))
                || function.distinct()) {
            return null;
        }
        QueryMemory memory = rows.resources().memory();
        // Its result needs the host, and so the statement's thread.
        return measures.add(
                List.of(value), Parallelism.MERGED, () -> new Percentile(function, constant, value, memory));
    }

    private static Result rounded(ValueType type, Result sumOfParts) {
        HostFunction rounding = sum -> sum[0] == null ? null : FloatTotals.rounded(type, sum[0]);
        return groups -> {
            Expression sum = sumOfParts.of(groups);
            return sum.domain().isScaled()
                    ? sum
                    : new HostCall(type, ScalarFunction.BY_HOST, rounding, List.of(sum), Constant.of(true));
        };
    }

    private static Result typed(ValueType type, Result result) {
        return groups -> Retyped.of(result.of(groups), type);
    }
}
