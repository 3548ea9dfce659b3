package dev.biengine.accelerator.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A condition that compares a field with a constant.
 *
 * @param kind with the field on the left
 * @param constant its number with the host
 */
public record FieldComparison(int field, SqlKind kind, int constant) {
    public static List<FieldComparison> among(List<RexNode> conditions) {
        List<FieldComparison> found = new ArrayList<>();
        for (RexNode condition : conditions) {
            for (int side = 0; side < 2 && Conditions.isComparison(condition); side++) {
                List<RexNode> operands = ((RexCall) condition).getOperands();
                if (operands.get(side) instanceof RexInputRef field
                        && operands.get(1 - side) instanceof RexDynamicParam constant) {
                    SqlKind kind = side == 0
                            ? condition.getKind()
                            : condition.getKind().reverse();
                    found.add(new FieldComparison(field.getIndex(), kind, constant.getIndex()));
                }
            }
        }
        return found;
    }
}
