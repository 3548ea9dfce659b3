package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.compile.Comparisons;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Rules out the segments whose smallest and largest values fail a comparison of their column with a constant. */
final class ComparisonPruner implements SegmentPruner {
    static final Set<SqlKind> COMPARISONS = Set.of(
            SqlKind.EQUALS,
            SqlKind.LESS_THAN,
            SqlKind.LESS_THAN_OR_EQUAL,
            SqlKind.GREATER_THAN,
            SqlKind.GREATER_THAN_OR_EQUAL);

    private record Bound(int column, SqlKind kind, Object constant) {}

    private final Host host;
    private final List<Bound> bounds = new ArrayList<>();

    ComparisonPruner(TableInput table, List<RexNode> conditions, Host host) {
        this.host = host;
        for (RexNode condition : conditions) {
            if (condition instanceof RexCall call && COMPARISONS.contains(call.getKind())) {
                List<RexNode> operands = call.getOperands();
                add(table, operands.get(0), call.getKind(), operands.get(1));
                add(table, operands.get(1), call.getKind().reverse(), operands.get(0));
            }
        }
    }

    private void add(TableInput table, RexNode left, SqlKind kind, RexNode right) {
        if (left instanceof RexInputRef field && right instanceof RexDynamicParam parameter) {
            Object constant = host.constant(parameter.getIndex()).value();
            if (constant != null) {
                bounds.add(new Bound(table.columns().get(field.getIndex()), kind, constant));
            }
        }
    }

    @Override
    public boolean mayMatch(int column, Domain values) {
        for (Bound bound : bounds) {
            if (bound.column() == column
                    && values.isOrdered()
                    && host.splitsInOrder(values.type(), bound.constant())
                    && !mayHold(bound, values)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean tests(int column) {
        for (Bound bound : bounds) {
            if (bound.column() == column) {
                return true;
            }
        }
        return false;
    }

    private boolean mayHold(Bound bound, Domain values) {
        int lowest = host.compare(Values.decode(values, values.min()), bound.constant());
        int highest = host.compare(Values.decode(values, values.max()), bound.constant());
        return Comparisons.holds(bound.kind(), lowest)
                || Comparisons.holds(bound.kind(), highest)
                || (lowest < 0 && highest > 0);
    }
}
