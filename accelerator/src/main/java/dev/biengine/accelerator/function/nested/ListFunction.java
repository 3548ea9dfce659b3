package dev.biengine.accelerator.function.nested;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.logic.InList;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ListLayout;
import dev.biengine.accelerator.value.LongLayout;
import dev.biengine.accelerator.value.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Functions of arrays, in their {@link ListLayout}. */
public enum ListFunction implements ScalarFunction {
    CARDINALITY,
    /** An array, and the number of an element. */
    ELEMENT,
    /** An array, and a value. */
    CONTAINS,
    /** A value, and an array. It is unknown if it is not found and the array holds a NULL. */
    EQUALS_ANY;

    /** The field of a row at an index from zero. */
    public static ScalarFunction field(int index) {
        return call -> member(call, Constant.of(index + 1L), index);
    }

    @Override
    public Expression compile(Call call) {
        return switch (this) {
            case CARDINALITY ->
                call.forEachRow(call.between(0, Arena.MAX_BYTES), List.of(list(call.operand(0))), (row, list) -> {
                    int count = number(row.bytes(), Arena.start(list));
                    return count == ListLayout.IRREGULAR ? row.toHost() : count;
                });
            case ELEMENT -> member(call, call.integer(1), 0);
            case CONTAINS -> search(call, call.operand(0), call.operand(1));
            case EQUALS_ANY -> search(call, call.operand(1), call.operand(0));
        };
    }

    private static Expression list(Expression operand) {
        Call.require(operand.domain().type().kind() == Kind.LIST);
        return ByteValues.of(operand);
    }

    static int number(byte[] bytes, int at) {
        return (int) Words.get(bytes, at);
    }

    /** The position after so many members. */
    static int skip(byte[] bytes, int from, long members) {
        int at = from;
        for (long i = 0; i < members; i++) {
            at += Integer.BYTES + Math.max(0, number(bytes, at));
        }
        return at;
    }

    private static Expression member(Call call, Expression place, int typeIndex) {
        Expression lists = list(call.operand(0));
        ValueType type = ((ListLayout) lists.domain().layout()).memberType(typeIndex);
        Call.require(type.kind() == call.type().kind());
        boolean isLong = type.layout() instanceof LongLayout;
        Domain result = switch (type.kind()) {
            case BOOLEAN -> call.between(0, 1);
            case INTEGER -> Domain.anyInteger(call.type());
            case REAL, DOUBLE -> Domain.anyFloat(call.type());
            default -> {
                Call.require((type.kind().isBytes() || type.kind() == Kind.LIST)
                        && type.layout().equals(call.type().layout()));
                yield call.bytes();
            }
        };
        return call.forEachRow(result, List.of(lists, place), (row, list) -> {
            byte[] bytes = row.bytes();
            if (row.get(1) < 1 || row.get(1) > number(bytes, Arena.start(list))) {
                return row.toHost();
            }
            int at = skip(bytes, Arena.start(list) + Integer.BYTES, row.get(1) - 1);
            int length = number(bytes, at);
            if (length == ListLayout.NULL) {
                return row.toNull();
            }
            return isLong
                    ? Words.get(bytes, at + Integer.BYTES)
                    : Arena.span(at + Integer.BYTES, at + Integer.BYTES + length);
        });
    }

    private Expression search(Call call, Expression array, Expression value) {
        return array instanceof Constant constant
                ? amongConstants(call, constant, value)
                : scan(call, list(array), value);
    }

    private Expression amongConstants(Call call, Constant array, Expression value) {
        Call.require(!array.isNull() && array.domain().type().kind() == Kind.LIST);
        ListLayout layout = (ListLayout) array.domain().type().layout();
        byte[] list = layout.toBytes(requireNonNull(array.value()));
        byte[] bytes = Arrays.copyOf(list, list.length + Long.BYTES);
        Call.require(layout.isArray() && number(bytes, 0) > 0);
        ValueType type = layout.memberType(0);
        List<Expression> operands = new ArrayList<>(List.of(value));
        for (int at = Integer.BYTES; at < list.length; at = skip(bytes, at, 1)) {
            int length = number(bytes, at);
            Call.require(length != ListLayout.NULL || this == EQUALS_ANY);
            int start = at + Integer.BYTES;
            operands.add(Constant.of(new HostValue(
                    type, length == ListLayout.NULL ? null : type.layout().fromBytes(bytes, start, start + length))));
        }
        Expression found = InList.IN.compile(new Call(InList.IN, call.type(), call.host(), operands, call.site()));
        return Retyped.of(this == EQUALS_ANY ? found : Choice.coalesce(found, Constant.of(false)), call.type());
    }

    private Expression scan(Call call, Expression lists, Expression operand) {
        Call.require(lists.domain().layout() instanceof ListLayout layout && layout.isArray());
        ValueType type = ((ListLayout) lists.domain().layout()).memberType(0);
        Domain sought = operand.domain();
        boolean whole = type.kind() == Kind.INTEGER && sought.type().kind() == Kind.INTEGER;
        Call.require(
                whole
                        ? sought.isScaled()
                        : type.kind().isBytes()
                                && Domain.ofBytes(type, type.layout(), true).sharesBytesWith(sought));
        RowFunction contains = (row, list) -> {
            if (row.isNull(0)) {
                return row.toNull();
            }
            byte[] bytes = row.bytes();
            if (row.isNull(1) || number(bytes, Arena.start(list)) == ListLayout.IRREGULAR) {
                return row.toHost();
            }
            long value = row.get(1);
            boolean unknown = false;
            for (int at = Arena.start(list) + Integer.BYTES; at < Arena.end(list); ) {
                int length = number(bytes, at);
                at += Integer.BYTES;
                if (whole
                        ? length == Long.BYTES && Words.get(bytes, at) == value
                        : length == Arena.length(value)
                                && Words.commonPrefix(bytes, at, bytes, Arena.start(value), length) == length) {
                    return 1;
                }
                unknown |= length == ListLayout.NULL;
                at += Math.max(0, length);
            }
            return unknown && this == EQUALS_ANY ? row.toNull() : 0;
        };
        return call.forEachRow(
                new RowCall.Kernel(call.between(0, 1), false, () -> contains),
                List.of(lists, whole ? operand : ByteValues.of(operand)));
    }
}
