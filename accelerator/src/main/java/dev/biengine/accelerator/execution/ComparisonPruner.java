package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.compile.Comparisons;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.plan.FieldComparison;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Rules out the segments whose smallest and largest values fail a comparison of their column with a constant. */
final class ComparisonPruner implements SegmentPruner {

    private record Bound(int column, SqlKind kind, Object constant) {}

    private final Host host;
    private final List<Bound> bounds = new ArrayList<>();

    ComparisonPruner(TableInput table, List<RexNode> conditions, Host host) {
        this.host = host;
        for (FieldComparison comparison : FieldComparison.among(conditions)) {
            Object constant = host.constant(comparison.constant()).value();
            if (constant != null) {
                bounds.add(new Bound(table.columns().get(comparison.field()), comparison.kind(), constant));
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
