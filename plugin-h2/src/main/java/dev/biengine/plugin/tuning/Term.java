package dev.biengine.plugin.tuning;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.value.H2ValueType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * An expression over the columns of stored tables, whatever plan and fields it came through.
 *
 * @param text the same for two terms, also of different plans, only if they have the same value in every row
 * @param source the call, constant or field in the term's own plan
 * @param type null for a condition
 */
record Term(
        String text,
        RexNode source,
        List<Term> operands,
        @Nullable ValueType type) {
    /** Arithmetic whose scale follows from the scales of its operands. */
    private static final Set<ScalarFunction> KEEP_SCALE = Set.of(
            NumberFunction.ADD,
            NumberFunction.SUBTRACT,
            NumberFunction.MULTIPLY,
            NumberFunction.NEGATE,
            Conversion.CONVERT);

    private static final Set<SqlKind> REJECT_NULL = Set.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS, SqlKind.IS_NOT_NULL);

    static Term call(RexCall call, List<Term> operands) {
        boolean isValue = call.getType().getSqlTypeName() != SqlTypeName.BOOLEAN;
        ValueType type = isValue && call.getOperator() instanceof ScalarOperator scalar ? scalar.type() : null;
        Stream<String> texts = operands.stream().map(Term::text);
        if (call.isA(Set.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS, SqlKind.AND, SqlKind.OR))) {
            texts = texts.sorted();
        }
        String name = call.getOperator().getName() + (isValue ? "(" : "?(");
        return new Term(texts.collect(Collectors.joining(", ", name, ")")), call, operands, type);
    }

    boolean isColumn() {
        return source instanceof RexInputRef;
    }

    /** Some operands that are not NULL wherever this condition is true. */
    List<Term> neverNull() {
        return source.isA(SqlKind.ORDER_COMPARISON) || source.isA(REJECT_NULL) ? operands : List.of();
    }

    /** Whether equal values print alike, unlike 1.5 and 1.50, so that it cannot show which of them a group keeps. */
    boolean hasOneFormPerValue() {
        return (type != null && type.hasOneFormPerValue()) || hasOneScale();
    }

    private boolean hasOneScale() {
        if (!(type instanceof H2ValueType number) || (type.kind() != Kind.INTEGER && type.kind() != Kind.DECIMAL)) {
            return false;
        }
        if (type.kind() == Kind.INTEGER) {
            return true;
        }
        if (source instanceof RexCall call) {
            return KEEP_SCALE.contains(((ScalarOperator) call.getOperator()).definition())
                    && operands.stream().allMatch(Term::hasOneScale);
        }
        return !number.database().getMode().convertOnlyToSmallerScale;
    }
}
