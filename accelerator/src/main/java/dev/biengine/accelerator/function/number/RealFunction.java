package dev.biengine.accelerator.function.number;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatFunction;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import java.util.function.DoubleBinaryOperator;

/** Functions of one or two doubles. Each gives NaN or an infinity where the host fails. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
public enum RealFunction implements ScalarFunction, FloatFunction.Definition {
    SIN((x, y) -> Math.sin(x)),
    COS((x, y) -> Math.cos(x)),
    TAN((x, y) -> Math.tan(x)),
    COT((x, y) -> 1 / Math.tan(x)),
    SINH((x, y) -> Math.sinh(x)),
    COSH((x, y) -> Math.cosh(x)),
    TANH((x, y) -> Math.tanh(x)),
    ASIN((x, y) -> Math.asin(x)),
    ACOS((x, y) -> Math.acos(x)),
    ATAN((x, y) -> Math.atan(x)),
    ATAN2(Math::atan2),
    LN((x, y) -> Math.log(x)),
    LOG10((x, y) -> Math.log10(x)),
    /** The base comes first. */
    LOG(RealFunction::logarithm),
    EXP((x, y) -> Math.exp(x)),
    SQRT((x, y) -> Math.sqrt(x)),
    POWER(Math::pow),
    DEGREES((x, y) -> Math.toDegrees(x)),
    RADIANS((x, y) -> Math.toRadians(x));

    private final DoubleBinaryOperator function;

    RealFunction(DoubleBinaryOperator function) {
        this.function = function;
    }

    @Override
    public Expression compile(Call call) {
        ValueType type = call.type();
        Expression x = ToDouble.of(call.operand(0), type);
        Expression y = call.size() > 1 ? ToDouble.of(call.operand(1), type) : Constant.of(type, Codec.FLOAT_BITS, 0);
        if (this == DEGREES || this == RADIANS) {
            return times(x, Constant.of(type, Codec.FLOAT_BITS, FloatBits.encode(function.applyAsDouble(1, 0))));
        }
        if (this == POWER
                && y instanceof Constant exponent
                && !exponent.isNull()
                && FloatBits.decode(exponent.encoded()) == 2) {
            // As the JDK computes it.
            Expression square = times(x, x);
            return Retyped.of(
                    square,
                    square.domain()
                            .withBounds(
                                    Math.max(0, square.domain().min()),
                                    square.domain().max()));
        }
        double low = FloatBits.decode(x.domain().min());
        double high = FloatBits.decode(x.domain().max());
        boolean mayFail =
                this == COT || this == LOG || fails(low, 0) || fails(high, 0) || (Double.isNaN(high) && fails(2, 0));
        Expression result = new FloatFunction(
                bounds(type, low, high), this, mayFail ? call.site().guarded(x) : x, y);
        // COUNT and IS NULL skip a value that cannot be NULL, and would miss its error.
        return mayFail ? Retyped.of(result, result.domain().withNullable(true)) : result;
    }

    @Override
    public DoubleBinaryOperator function() {
        return function;
    }

    /** Before Java 21, these two call native code. */
    @Override
    public DoubleBinaryOperator approximation() {
        return switch (this) {
            case ASIN -> (x, y) -> Math.atan2(x, Math.sqrt((1 - x) * (1 + x)));
            case ACOS -> (x, y) -> Math.atan2(Math.sqrt((1 - x) * (1 + x)), x);
            default -> function;
        };
    }

    @Override
    public boolean fails(double x, double y) {
        return switch (this) {
            case COT -> Math.tan(x) == 0;
            case ASIN, ACOS -> Math.abs(x) > 1;
            case LN, LOG10 -> x <= 0;
            case LOG -> x <= 0 || x == 1 || y <= 0;
            default -> false;
        };
    }

    @Override
    public double change(double x, double changeOfX, double y, double changeOfY, double result) {
        double reach = Math.abs(x) + changeOfX;
        return switch (this) {
            case SIN, COS, ATAN, TANH -> changeOfX;
            case ASIN, ACOS -> changeOfX / Math.sqrt((1 - reach) * (1 + reach));
            case ATAN2 ->
                x > changeOfX || -x > changeOfX || y > changeOfY
                        ? (changeOfX + changeOfY)
                                / Math.max(0, Math.max(Math.abs(x), Math.abs(y)) - changeOfX - changeOfY)
                        : Double.NaN;
            case LN, LOG10 -> changeOfX / Math.max(0, x - changeOfX);
            case EXP -> changeOfX < 1 ? 2 * result * changeOfX : Double.NaN;
            case SQRT -> changeOfX / Math.sqrt(x - changeOfX);
            default -> Double.NaN;
        };
    }

    /** The JDK promises that these functions keep order wherever the exact ones do. */
    private Domain bounds(ValueType type, double low, double high) {
        double first = function.applyAsDouble(low, 0);
        double last = function.applyAsDouble(high, 0);
        Domain any = Domain.anyFloat(type);
        if (Double.isNaN(first) || Double.isNaN(last)) {
            // Beyond -1 and 1 these fail, so only NaN gives NaN.
            return (this == ASIN || this == ACOS) && !Double.isNaN(high) ? between(any, -Math.PI, Math.PI) : any;
        }
        return switch (this) {
            case SIN, COS -> between(any, -1, 1);
            case ASIN, ACOS, ATAN, LN, LOG10, EXP, SQRT -> between(any, Math.min(first, last), Math.max(first, last));
            default -> any;
        };
    }

    private static Domain between(Domain floats, double min, double max) {
        return floats.withBounds(FloatBits.encode(min), FloatBits.encode(max));
    }

    private static Expression times(Expression left, Expression right) {
        return new FloatArithmetic(
                FloatArithmetic.Operator.MULTIPLY, left.domain().type(), left, right);
    }

    private static double logarithm(double base, double number) {
        if (base == Math.E || base == 10) {
            return base == 10 ? Math.log10(number) : Math.log(number);
        }
        return base <= 0 ? Double.NaN : Math.log(number) / Math.log(base);
    }
}
