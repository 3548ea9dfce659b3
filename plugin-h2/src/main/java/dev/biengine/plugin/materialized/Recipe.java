package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.execution.Execution;
import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.RowRange;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.storage.segment.Edition;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.H2Values;
import dev.biengine.plugin.host.PlanRun;
import dev.biengine.plugin.result.Fingerprints;
import dev.biengine.plugin.tuning.Core;
import dev.biengine.plugin.value.H2ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** How a materialized view's stored rows are computed in the running statement's snapshot. */
final class Recipe {
    private final Definition definition;
    private final PlanRun run;
    private final @Nullable Core core;

    /** The statement need have snapshots only of {@link #tables}. */
    Recipe(Definition definition, PlanRun statement, PlanBuilder plans) {
        this.definition = definition;
        run = new PlanRun(statement.session(), definition.bindings(), statement.snapshots(), 0, statement.statement());
        core = Core.of(definition.plan(), plans, definition.bindings(), run.host());
    }

    /** Null if the view's whole result is stored. */
    @Nullable
    Core core() {
        return core;
    }

    List<Table> tables() {
        return core == null ? definition.bindings().tables() : core.tables();
    }

    List<ValueType> types() {
        return core == null ? definition.types() : core.types();
    }

    StatementContext statement() {
        return run.statement();
    }

    /** All that the rows depend on besides their tables. */
    String signature() {
        return definition.meaning() + Fingerprints.of(run);
    }

    /** Of each of the tables. */
    List<Edition> editions() {
        return tables().stream().map(table -> editionOf(run.snapshot(table))).toList();
    }

    /** The place of the largest table for whose pieces the rows can be computed; -1 if there is none. */
    int factTable(List<Edition> editions) {
        return IntStream.range(0, editions.size())
                .filter(index -> core != null && core.splitsBy(tables().get(index)))
                .boxed()
                .max(Comparator.comparingLong(index -> editions.get(index).rowCount()))
                .orElse(-1);
    }

    QueryResult<@Nullable Object[]> computeAll() {
        return compute(run);
    }

    /** The rows for some whole segments of the fact table. */
    QueryResult<@Nullable Object[]> compute(int factTable, long fromRow, long toRow) {
        Table table = tables().get(factTable);
        return compute(run.with(table, new RowRange(run.snapshot(table), fromRow, toRow)));
    }

    private QueryResult<@Nullable Object[]> compute(PlanRun on) {
        List<ValueType> types = types();
        return Execution.run(core == null ? definition.plan() : core.plan(), on.host(), on.statement(), values -> {
            // A median can have another type than it declares, and would not come back as it is.
            for (int i = 0; i < values.length; i++) {
                H2Values.fromH2(H2Values.toH2(values[i]), ((H2ValueType) types.get(i)).info());
            }
            return values.clone();
        });
    }

    private Edition editionOf(TableSnapshot table) {
        Edition edition = table.edition();
        if (edition == null) {
            table.load(new int[0], SegmentPruner.NONE, run.statement()).close();
            edition = table.edition();
        }
        if (edition == null) {
            throw DeclinedException.tooLarge("A table of the view left the cache during the refresh");
        }
        return edition;
    }
}
