package dev.biengine.accelerator.function.nested;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ListLayout;
import dev.biengine.accelerator.value.LongLayout;
import dev.biengine.accelerator.value.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Functions that make an array, in its {@link ListLayout}, of members whose bytes can stay as they are. */
public enum ListBuilding implements ScalarFunction {
    /** Its elements. */
    ARRAY,
    /** Arrays and single elements. */
    CONCATENATE,
    /** An array, and the numbers of the first and the last element to keep. */
    ARRAY_SLICE,
    /** An array, and how many elements to drop from its end. */
    TRIM_ARRAY;

    private static final int MAX_ELEMENTS = 65_536;

    /** The conversion to an array of wider elements. Throws {@link ArithmeticException} if it has no kernel. */
    public static Expression convert(Call call) {
        Call.require(call.type().precision() >= call.operand(0).domain().type().precision());
        return Retyped.of(array(call, 0), call.type(), call.bytes().codec());
    }

    @Override
    public Expression compile(Call call) {
        if (this == ARRAY || this == CONCATENATE) {
            return join(call);
        }
        boolean trims = this == TRIM_ARRAY;
        List<Expression> inputs = List.of(array(call, 0), call.integer(1), trims ? Constant.of(0) : call.integer(2));
        Call.require(call.operand(1).domain().min() >= 0);
        return call.forEachRow(call.bytes(), inputs, (row, list) -> {
            int count = ListFunction.number(row.bytes(), Arena.start(list));
            long from = trims ? 0 : row.get(1) - 1;
            long to = trims ? count - row.get(1) : row.get(2);
            if (from < 0 || from > to || to > count) {
                return row.toHost();
            }
            int first = ListFunction.skip(row.bytes(), Arena.start(list) + Integer.BYTES, from);
            int start = addNumber(row.arena(), (int) (to - from));
            row.arena().repeat(first, ListFunction.skip(row.bytes(), first, to - from));
            return row.arena().since(start);
        });
    }

    private Expression join(Call call) {
        int size = call.size();
        Call.require(size > 0);
        boolean[] isList = new boolean[size];
        List<Expression> inputs = new ArrayList<>();
        ValueType element = elementOf(call.type());
        for (int i = 0; i < size; i++) {
            isList[i] = this == CONCATENATE && call.kind(i) == Kind.LIST;
            Call.require(isList[i] || fitsIn(element, call.operand(i).domain().type()));
            inputs.add(
                    isList[i]
                            ? array(call, i)
                            : element.kind().isBytes()
                                    ? ByteValues.of(call.operand(i))
                                    : longOf(call.operand(i), element));
        }
        boolean ofBytes = element.kind().isBytes();
        RowFunction join = (row, first) -> {
            Arena arena = row.arena();
            long count = 0;
            for (int i = 0; i < size; i++) {
                int more = isList[i] ? ListFunction.number(arena.array(), Arena.start(row.get(i))) : 1;
                count += more == ListLayout.IRREGULAR ? MAX_ELEMENTS : more;
            }
            if (count >= MAX_ELEMENTS) {
                return row.toHost();
            }
            int start = addNumber(arena, (int) count);
            for (int i = 0; i < size; i++) {
                if (isList[i]) {
                    arena.repeat(Arena.start(row.get(i)) + Integer.BYTES, Arena.end(row.get(i)));
                } else if (row.isNull(i)) {
                    addNumber(arena, ListLayout.NULL);
                } else if (ofBytes) {
                    addNumber(arena, Arena.length(row.get(i)));
                    arena.repeat(row.get(i));
                } else {
                    addNumber(arena, Long.BYTES);
                    Words.put(arena.room(Long.BYTES), arena.size(), row.get(i));
                    arena.commit(arena.size() + Long.BYTES);
                }
            }
            return arena.since(start);
        };
        return call.forEachRow(new RowCall.Kernel(call.bytes(), this == CONCATENATE, () -> join), inputs);
    }

    private static Expression longOf(Expression number, ValueType element) {
        Call.require(number.domain().isOrdered());
        return element.kind().isFloatingPoint() ? ToDouble.of(number, element) : number;
    }

    private static Expression array(Call call, int index) {
        Call.require(fitsIn(
                elementOf(call.type()), elementOf(call.operand(index).domain().type())));
        return ByteValues.of(call.operand(index));
    }

    private static ValueType elementOf(ValueType array) {
        Call.require(array.kind() == Kind.LIST && ((ListLayout) array.layout()).isArray());
        return ((ListLayout) array.layout()).memberType(0);
    }

    private static boolean fitsIn(ValueType wide, ValueType narrow) {
        return wide.kind() == narrow.kind()
                && wide.precision() >= narrow.precision()
                && (wide.layout() instanceof LongLayout
                        || (wide.layout().isOrdered()
                                && wide.layout().equals(narrow.layout())
                                && wide.kind() != Kind.BINARY));
    }

    /** Returns where it starts. */
    private static int addNumber(Arena arena, int number) {
        Words.put(arena.room(Integer.BYTES), arena.size(), number);
        return Arena.start(arena.commit(arena.size() + Integer.BYTES));
    }
}
