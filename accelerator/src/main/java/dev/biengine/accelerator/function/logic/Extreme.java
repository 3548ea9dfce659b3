package dev.biengine.accelerator.function.logic;

import dev.biengine.accelerator.compile.CommonCodec;
import dev.biengine.accelerator.compile.Comparisons;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import org.apache.calcite.sql.SqlKind;

/** The operands are values of the result's type, and then whether NULLs among them are ignored. */
public enum Extreme implements ScalarFunction {
    GREATEST(SqlKind.GREATER_THAN),
    LEAST(SqlKind.LESS_THAN);

    private final SqlKind better;

    Extreme(SqlKind better) {
        this.better = better;
    }

    /** Of equal values the first wins, so a later one must be better. */
    @Override
    public Expression compile(Call call) {
        List<Expression> values = call.operands().subList(0, call.size() - 1);
        Call.require(values.stream().allMatch(value -> Constant.isNull(value) || isPlain(value.domain(), call.type())));
        boolean ignoresNulls = ((Constant) call.operand(values.size())).isTrue();
        List<Expression> alike = CommonCodec.of(call.type(), values, call.resources());
        Expression best = alike.get(0);
        for (Expression next : alike.subList(1, alike.size())) {
            Expression wins = Logic.or(
                    NullTest.isNull(ignoresNulls ? best : next), Comparisons.compile(better, next, best, call.site()));
            best = Choice.of(wins, next, best);
        }
        return best;
    }

    private static boolean isPlain(Domain value, ValueType type) {
        // The order of two lists that hold a NULL may be unknown.
        return value.type().kind() == type.kind()
                && type.kind() != Kind.LIST
                && (value.hasOrderedBytes() || !(value.codec() instanceof Codec.Coded));
    }
}
