package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatFunction;
import dev.biengine.accelerator.expression.FloatSigns;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.function.number.WideDecimals;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds the estimate of an expression, part by part. */
public final class Estimates {
    /** Turning a dictionary's entry into a double costs about as much as the host's arithmetic on this many rows. */
    private static final int ROWS_PER_ENTRY = 2;

    private static final int WIDE_ROUNDINGS = 5;

    private final Pipeline rows;
    private final Map<Expression, Optional<Estimate>> known = new HashMap<>();

    public Estimates(Pipeline rows) {
        this.rows = rows;
    }

    /** Null unless the expression is a number that the host computes, if at all, by arithmetic alone. */
    public @Nullable Estimate of(Expression number) {
        Optional<Estimate> estimate = known.get(number);
        if (estimate == null) {
            Kind kind = number.domain().type().kind();
            estimate = Optional.ofNullable(kind.isExactNumber() || kind == Kind.DOUBLE ? build(number) : null);
            known.put(number, estimate);
        }
        return estimate.orElse(null);
    }

    /** Whether doubles come, by functions of doubles, from a decimal that the host has to compute. */
    public static boolean restsOnHost(Expression doubles) {
        return restsOnHost(doubles, new HashSet<>());
    }

    private static boolean restsOnHost(Expression doubles, Set<Expression> seen) {
        Expression source = doubles.source();
        if (!(doubles.domain().codec() instanceof FloatBits) || !seen.add(source)) {
            return false;
        }
        if (source instanceof HostCall call) {
            return call.definition() instanceof Conversion
                    && call.domain().type().kind() == Kind.DOUBLE
                    && call.arguments().get(0).domain().isBoxed();
        }
        return (source instanceof FloatFunction || source instanceof FloatArithmetic || source instanceof Choice)
                && source.domain().type().kind() != Kind.REAL
                && source.operands().stream().anyMatch(operand -> restsOnHost(operand, seen));
    }

    private @Nullable Estimate ofDoubles(Expression source) {
        if (source instanceof Choice choice) {
            return ofChoice(choice);
        }
        if (source instanceof HostCall conversion) {
            Estimate exact = of(conversion.arguments().get(0));
            return exact == null
                    ? null
                    : rounded(
                            Retyped.of(exact.value(), source.domain().type()),
                            exact.error(),
                            exact.magnification(),
                            exact.ofFloats());
        }
        Estimate x = of(source.operands().get(0));
        Estimate y = of(source.operands().get(1));
        if (x == null || y == null) {
            return null;
        }
        if (source instanceof FloatFunction function) {
            Expression value = function.appliedTo(x.value(), y.value(), false);
            return new Estimate(value, new FunctionError(function.definition(), value, x, y), Double.NaN, true);
        }
        FloatArithmetic.Operator operator = ((FloatArithmetic) source).operator();
        ValueType type = source.domain().type();
        return operator == FloatArithmetic.Operator.DIVIDE && !y.tight()
                ? null
                : rounded(
                        new FloatArithmetic(operator, type, x.value(), y.value()),
                        new ArithmeticError(operator, type, x, y),
                        Double.NaN,
                        true);
    }

    /** The host rounds such a value to a double, too. */
    private static Estimate rounded(Expression value, Expression error, double magnification, boolean ofFloats) {
        return new Estimate(
                value,
                new FloatArithmetic(
                        FloatArithmetic.Operator.ADD,
                        value.domain().type(),
                        error,
                        partOf(value, 2 * FloatErrors.ROUNDING)),
                magnification,
                ofFloats);
    }

    private static Expression partOf(Expression doubles, double part) {
        ValueType type = doubles.domain().type();
        Expression product = new FloatArithmetic(
                FloatArithmetic.Operator.MULTIPLY,
                type,
                FloatSigns.absolute(doubles),
                Constant.of(type, Codec.FLOAT_BITS, FloatBits.encode(part)));
        return Choice.coalesce(product, zero(doubles));
    }

    private @Nullable Estimate build(Expression number) {
        if (restsOnHost(number)) {
            return ofDoubles(number.source());
        }
        if (number.domain().isWide()) {
            Expression doubles = WideDecimals.approximately(number);
            return new Estimate(doubles, partOf(doubles, WIDE_ROUNDINGS * FloatErrors.ROUNDING), WIDE_ROUNDINGS, false);
        }
        if (!number.domain().isBoxed() || Constant.isNull(number)) {
            Expression doubles = nearestDoubles(number);
            return doubles == null
                    ? null
                    : new Estimate(doubles, zero(doubles), 1, number.domain().codec() instanceof FloatBits);
        }
        if (number.source() instanceof Choice choice) {
            return ofChoice(choice);
        }
        return number.source() instanceof HostCall call ? ofCall(call) : null;
    }

    private @Nullable Expression nearestDoubles(Expression number) {
        Domain domain = number.domain();
        if (Constant.isNull(number)) {
            return Constant.nullLike(new Domain(domain.type(), Codec.FLOAT_BITS, 0, 0, true));
        }
        try {
            return domain.codec() instanceof Codec.Coded
                    ? ofEntries(number)
                    : ToDouble.of(Tags.numberOf(number), domain.type());
        } catch (ArithmeticException tooLongOrNotFinite) {
            return null;
        }
    }

    private @Nullable Expression ofEntries(Expression coded) {
        Domain domain = coded.domain();
        if (!domain.isEnumerable() || domain.width() > Math.max(1, rows.estimatedRows() / ROWS_PER_ENTRY)) {
            return null;
        }
        rows.resources().memory().reserve(Long.BYTES * domain.width());
        Cancellation cancellation = rows.resources().statement().sparingCancellation();
        long[] doubles = new long[(int) domain.width()];
        Arrays.setAll(doubles, entry -> {
            cancellation.check();
            BigDecimal number = domain.type().toDecimal(Values.decode(domain, domain.min() + entry));
            // Only zero becomes zero, which is a safe factor.
            return FloatBits.encode(number.signum() * Math.max(number.abs().doubleValue(), Double.MIN_VALUE));
        });
        Column table = Column.of(domain.type(), Codec.FLOAT_BITS, doubles, null);
        return coded instanceof Constant ? Constant.firstOf(table) : new Gather(coded, domain.min(), table);
    }

    private @Nullable Estimate ofChoice(Choice choice) {
        Expression condition = choice.operands().get(0);
        Estimate first = of(choice.operands().get(1));
        Estimate second = of(choice.operands().get(2));
        return first == null || second == null
                ? null
                : new Estimate(
                        Choice.of(condition, first.value(), second.value()),
                        Choice.of(condition, first.error(), second.error()),
                        Math.max(first.magnification(), second.magnification()),
                        first.ofFloats() || second.ofFloats());
    }

    private @Nullable Estimate ofCall(HostCall call) {
        if (!(call.definition() instanceof NumberFunction function)) {
            return call.definition() == Conversion.CONVERT ? of(call.arguments().get(0)) : null;
        }
        return switch (function) {
            case NEGATE -> withSign(call, FloatSigns::negated);
            case ABSOLUTE -> withSign(call, FloatSigns::absolute);
            case ADD, SUBTRACT, MULTIPLY, DIVIDE ->
                ofArithmetic(call, FloatArithmetic.Operator.valueOf(function.name()));
            default -> null;
        };
    }

    private @Nullable Estimate withSign(HostCall call, UnaryOperator<Expression> change) {
        Estimate operand = of(call.arguments().get(0));
        return operand == null
                ? null
                : new Estimate(
                        change.apply(operand.value()), operand.error(), operand.magnification(), operand.ofFloats());
    }

    private @Nullable Estimate ofArithmetic(HostCall call, FloatArithmetic.Operator operator) {
        Estimate left = of(call.arguments().get(0));
        Estimate right = of(call.arguments().get(1));

        boolean divides = operator == FloatArithmetic.Operator.DIVIDE;
        // The estimate of a divisor that has lost its digits would not show a division by zero.
        if (left == null || right == null || (divides && !right.tight())) {
            return null;
        }
        ValueType type = call.domain().type();
        Expression value = switch (operator) {
            case ADD, SUBTRACT -> new FloatArithmetic(operator, type, left.value(), right.value());
            case MULTIPLY -> new FloatArithmetic(operator, type, Factor.of(left.value()), Factor.of(right.value()));
            case DIVIDE -> quotient(call, Factor.of(left.value()), Factor.of(right.value()));
        };
        double ofFactors = left.magnification() + right.magnification() - 1;
        double magnification = switch (operator) {
            case ADD, SUBTRACT ->
                Math.max(left.magnification(), right.magnification())
                        * cancellation(
                                operator, left.value().domain(), right.value().domain(), value.domain());
            case MULTIPLY -> ofFactors;
            case DIVIDE -> ArithmeticError.HostRounding.of(type).isNegligible() ? ofFactors : Double.POSITIVE_INFINITY;
        };
        return new Estimate(
                value,
                new ArithmeticError(operator, type, left, right),
                magnification,
                left.ofFloats()
                        || right.ofFloats()
                        || (divides && call.arguments().stream().anyMatch(Estimates::wasFloat)));
    }

    /** A quotient of floats has endless digits, even if they are short decimals. */
    private static boolean wasFloat(Expression operand) {
        Expression source = operand.source();
        return source.domain().type().kind().isFloatingPoint()
                || ((source instanceof Linear || source instanceof Arithmetic || source instanceof Choice)
                        && source.operands().stream().anyMatch(Estimates::wasFloat));
    }

    /** Fails as the host would. A scaled divisor is otherwise at least one unit, which bounds the quotient. */
    private static Expression quotient(HostCall call, Expression dividend, Expression divisor) {
        Expression quotient = new FloatArithmetic(
                FloatArithmetic.Operator.DIVIDE, call.domain().type(), dividend, Choice.orNull(call.wanted(), divisor));
        Domain units = Tags.numberOf(call.arguments().get(1)).domain();
        double bound = 2 * FloatArithmetic.magnitude(dividend.domain()) * Math.pow(10, units.scale());
        Domain result = quotient.domain();
        if (units.isScaled() && Double.isFinite(bound) && Double.isNaN(FloatArithmetic.magnitude(result))) {
            result = result.withBounds(FloatBits.encode(-bound), FloatBits.encode(bound));
        }
        // COUNT skips a value that cannot be NULL, and would miss its division by zero.
        return Retyped.of(
                quotient,
                result.withNullable(result.nullable() || divisor.domain().min() <= 0));
    }

    /** How many times smaller than its operands a sum or difference can be. */
    private static double cancellation(FloatArithmetic.Operator operator, Domain left, Domain right, Domain result) {
        boolean oneDirection = !FloatArithmetic.hasBothSigns(left)
                && !FloatArithmetic.hasBothSigns(right)
                && ((left.min() < 0) == (right.min() < 0)) == (operator == FloatArithmetic.Operator.ADD);
        double smallest = Math.max(FloatBits.decode(result.min()), -FloatBits.decode(result.max()));
        double largestTerm = Math.max(FloatArithmetic.magnitude(left), FloatArithmetic.magnitude(right));
        return oneDirection ? 1 : Math.max(1, largestTerm / Math.max(0, smallest));
    }

    private static Expression zero(Expression doubles) {
        return Constant.of(doubles.domain().type(), Codec.FLOAT_BITS, 0);
    }
}
