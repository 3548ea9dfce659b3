package dev.biengine.accelerator.function.number;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;

/** Functions of the bits of integers. */
public enum BitFunction implements ScalarFunction {
    BITAND,
    BITOR,
    BITXOR,
    BITNOT,
    BITNAND,
    BITNOR,
    BITXNOR,
    BITGET,
    BITCOUNT,
    LSHIFT,
    RSHIFT,
    ULSHIFT,
    URSHIFT,
    ROTATELEFT,
    ROTATERIGHT;

    @Override
    public Expression compile(Call call) {
        for (Expression operand : call.operands()) {
            Call.require(operand.domain().type().kind() == Kind.INTEGER
                    && operand.domain().isScaled());
        }

        int bits = (int) call.operand(0).domain().type().precision();
        Call.require(this == BITGET || this == BITCOUNT || call.type().kind() == Kind.INTEGER);
        Domain result =
                this == BITGET ? call.between(0, 1) : this == BITCOUNT ? call.between(0, bits) : bounds(call, bits);
        int spare = Long.SIZE - bits;
        long mask = -1L >>> spare;
        RowFunction function = switch (this) {
            case BITAND -> (row, x) -> x & row.get(1);
            case BITOR -> (row, x) -> x | row.get(1);
            case BITXOR -> (row, x) -> x ^ row.get(1);
            case BITNOT -> (row, x) -> ~x;
            case BITNAND -> (row, x) -> ~(x & row.get(1));
            case BITNOR -> (row, x) -> ~(x | row.get(1));
            case BITXNOR -> (row, x) -> ~(x ^ row.get(1));
            case BITCOUNT -> (row, x) -> Long.bitCount(x & mask);
            case BITGET -> shift(bits, (x, by) -> x >> by & 1);
            case LSHIFT, ULSHIFT -> shift(bits, (x, by) -> x << by);
            case RSHIFT -> shift(bits, (x, by) -> x >> by);
            case URSHIFT -> shift(bits, (x, by) -> (x & mask) >>> by);
            case ROTATELEFT -> shift(bits, (x, by) -> x << by | (x & mask) >>> (bits - by));
            case ROTATERIGHT -> shift(bits, (x, by) -> (x & mask) >>> by | x << (bits - by));
        };
        return call.forEachRow(result, call.operands(), function);
    }

    private Domain bounds(Call call, int bits) {
        Domain any = Domain.anyInteger(call.type());
        if (compareTo(LSHIFT) >= 0) {
            Call.require(call.type().precision() == bits);
            return any;
        }
        Call.require(call.operands().stream()
                .allMatch(operand ->
                        operand.domain().type().precision() <= call.type().precision()));
        OptionalLong limit = call.operands().stream()
                .map(Expression::domain)
                .filter(domain -> domain.min() >= 0)
                .mapToLong(Domain::max)
                .min();
        return this == BITAND && limit.isPresent() ? any.withBounds(0, limit.getAsLong()) : any;
    }

    /** For distances within the type's width. The result is cut to that width, with its sign. */
    private static RowFunction shift(int bits, LongBinaryOperator function) {
        int spare = Long.SIZE - bits;
        return (row, x) -> row.get(1) < 0 || row.get(1) >= bits
                ? row.toHost()
                : function.applyAsLong(x, row.get(1)) << spare >> spare;
    }
}
