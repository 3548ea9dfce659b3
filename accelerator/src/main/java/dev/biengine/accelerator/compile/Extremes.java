package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The kernel for GREATEST and LEAST. */
final class Extremes {
    private Extremes() {}

    /** Of equal values the first wins, so a later one must be {@code better}. Null for values in dictionaries. */
    static @Nullable Expression compile(SqlKind better, ValueType type, List<Expression> operands, Site site) {
        List<Expression> values = operands.subList(0, operands.size() - 1);
        if (!values.stream().allMatch(value -> Constant.isNull(value) || isUncoded(value, type))) {
            return null;
        }
        boolean ignoresNulls = ((Constant) operands.get(values.size())).isTrue();
        List<Expression> alike = CommonCodec.of(type, values, site.pipeline().resources());
        Expression best = alike.get(0);
        for (Expression next : alike.subList(1, alike.size())) {
            Expression wins = Logic.or(
                    NullTest.isNull(ignoresNulls ? best : next), Comparisons.compile(better, next, best, site));
            best = Choice.of(wins, next, best);
        }
        return best;
    }

    private static boolean isUncoded(Expression value, ValueType type) {
        return value.domain().type().kind() == type.kind() && !(value.domain().codec() instanceof Codec.Coded);
    }
}
