package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import dev.biengine.accelerator.memory.MemoryGovernor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The first plan in a JVM loads and generates so many classes that it takes about a second; this gets that done early. */
public final class WarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private WarmUp() {}

    /** Once in a JVM, and not while the heap is short. */
    public static void inBackground(MemoryGovernor governor) {
        if (!STARTED.get()) {
            new Chore(Lane.VIEWS, () -> once(governor)).wake(Duration.ZERO);
        }
    }

    private static void once(MemoryGovernor governor) {
        if (governor.hasRoomToSpare() && STARTED.compareAndSet(false, true)) {
            PlanBuilder plans = new PlanBuilder();
            RelNode joined = plans.crossJoin(plans.table(0, List.of(0, 1)), plans.table(1, List.of(0, 1)));
            RelNode groups = plans.aggregate(plans.project(joined, plans.fields(1, 4)), 3, List.of());
            RexNode condition = plans.and(List.of(
                    plans.condition(SqlStdOperatorTable.EQUALS, plans.field(0), plans.field(1)),
                    plans.condition(SqlStdOperatorTable.LESS_THAN, plans.field(2), plans.constant(0))));
            Optimizer.optimize(plans.filter(groups, condition));
        }
    }
}
