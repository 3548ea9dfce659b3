package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.result.ResultInterface;
import org.h2.table.Column;
import org.h2.table.FunctionTable;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.jspecify.annotations.Nullable;

/** Translates UNNEST and TABLE over constants. H2 computes each column as an array, which the rows index. */
final class ArrayTables {
    private ArrayTables() {}

    /** Null for any other table function. */
    static @Nullable RelNode translate(Translation translation, FunctionTable table) {
        List<Expression> arrays = QueryAccess.arrayArguments(table);
        if (arrays == null || !arrays.stream().allMatch(translation.constants::isConstant)) {
            return null;
        }
        Constants constants = translation.constants;
        PlanBuilder plans = translation.plans;
        RelNode positions = plans.range(
                constants.ofNumber(session -> 0),
                constants.ofNumber(session -> 1),
                constants.ofNumber(session -> values(table, 0, session).length));
        List<RexNode> columns = new ArrayList<>();
        for (Column column : table.getColumns()) {
            if (column.getType().getValueType() == Value.NULL) {
                // H2 passes on whatever the elements are.
                throw DeclinedException.unsupported("UNNEST of an array whose type is not fixed");
            }
            int array = constants.computed(
                    TypeInfo.getTypeInfo(Value.ARRAY, -1, 0, column.getType()),
                    session -> ValueArray.get(column.getType(), values(table, column.getColumnId(), session), session));
            columns.add(translation.call(
                    ScalarFunction.BY_HOST,
                    "ELEMENT",
                    column.getType(),
                    values -> ((ValueArray) values[0]).getList()[values[1].getInt()],
                    plans.constant(array),
                    plans.field(0)));
        }
        return plans.project(positions, columns);
    }

    private static Value[] values(FunctionTable table, int column, SessionLocal session) {
        try (ResultInterface rows = table.getResult(session)) {
            List<Value> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.currentRow()[column]);
            }
            return values.toArray(Value[]::new);
        }
    }
}
