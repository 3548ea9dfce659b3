package dev.biengine.accelerator.function.number;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Mapping;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.ShortestScale;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arithmetic, whose operands have the result's kind except for REMAINDER, and rounding. */
public enum NumberFunction implements ScalarFunction {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    NEGATE,
    ABSOLUTE,
    SIGN,
    /** A number, and perhaps how many digits to keep after the point. A half is rounded away from zero. */
    ROUND,
    FLOOR,
    CEILING,
    TRUNCATE;

    @Override
    public @Nullable Expression compile(Call call) {
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE ->
                Numbers.binary(this, call.type(), call.operand(0), call.operand(1), call.site());
            case REMAINDER -> remainder(call);
            case NEGATE -> Numbers.negate(call.type(), call.operand(0), call.resources());
            case ABSOLUTE -> Numbers.absolute(call.type(), call.operand(0));
            case SIGN -> sign(call);
            case ROUND -> Rounding.compile(RoundingMode.HALF_UP, call);
            case FLOOR -> Rounding.compile(RoundingMode.FLOOR, call);
            case CEILING -> Rounding.compile(RoundingMode.CEILING, call);
            case TRUNCATE -> Rounding.compile(RoundingMode.DOWN, call);
        };
    }

    /** The host works in the operands' common type, and converts the result to the divisor's. */
    private static @Nullable Expression remainder(Call call) {
        ValueType type = call.type();
        Expression left = call.operand(0);
        Expression right = call.operand(1);
        if (call.kind(0) == Kind.DOUBLE && call.kind(1) == Kind.DOUBLE) {
            return call.forEachRow(
                    Domain.anyFloat(type),
                    List.of(ToDouble.of(left, type), ToDouble.of(right, type)),
                    (row, dividend) -> row.get(1) == 0
                            ? row.toHost()
                            : FloatBits.encode(FloatBits.decode(dividend) % FloatBits.decode(row.get(1))));
        }
        Call.require(call.kind(0).isExactNumber()
                && call.kind(1) == type.kind()
                && type.kind().isExactNumber());
        int scale = Math.max(left.domain().scale(), right.domain().scale());
        Call.require(left.domain().isScaled() && right.domain().isScaled());
        if (scale == 0 && type.kind() == Kind.INTEGER) {
            return Numbers.binary(REMAINDER, type, left, right, call.site());
        }
        Call.require(call.kind(0) != Kind.DECFLOAT || type.kind() != Kind.DECIMAL);
        Expression dividend = Numbers.rescale(left, scale);
        Expression divisor = Numbers.rescale(right, scale);
        Expression units =
                requireNonNull(Numbers.binary(REMAINDER, BuiltInType.BIGINT, dividend, divisor, call.site()));
        Expression remainder = Retyped.of(units, type, new Codec.Scaled(scale));
        int further = scale - left.domain().scale();
        if (further > 0 && type.kind() == Kind.DECIMAL) {
            // Each zero at the end of the whole quotient saves one of the divisor's further digits.
            Expression quotient =
                    requireNonNull(Numbers.binary(DIVIDE, BuiltInType.BIGINT, dividend, divisor, call.site()));
            Expression digits = ShortestScale.of(Retyped.of(quotient, type, new Codec.Scaled(further)));
            return MixedScales.join(
                    type, remainder, Linear.of(digits, 1, left.domain().scale()));
        }
        return type.kind() == Kind.INTEGER
                ? Numbers.inRange(type, Rounding.toScale(remainder, 0, RoundingMode.HALF_UP))
                : remainder;
    }

    /** The bits of floats have their signs, too. */
    private static Expression sign(Call call) {
        Expression number = Tags.numberOf(call.operand(0));
        Kind kind = call.kind(0);
        Call.require(
                number.domain().isOrdered() && (kind.isExactNumber() || kind.isFloatingPoint() || kind.isInterval()));
        long nan = number.domain().isScaled() ? 0 : FloatBits.encode(Double.NaN);
        return Retyped.of(
                Mapping.within(-1, 1, number, value -> value == nan ? 0 : Long.signum(value), call.rows()),
                call.type());
    }
}
