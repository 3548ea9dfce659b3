package dev.biengine.plugin.query;

import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import java.util.HashSet;
import java.util.List;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.engine.DbObject;
import org.h2.mvstore.db.MVTable;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** AUTO's guess whether H2 alone is faster for a query. It reads only H2's tree, and loads nothing. */
final class EngineChoice {
    private static final long SMALL_ROWS = 1_000;

    private static final FallbackReason SMALL =
            new FallbackReason(ReasonCode.OTHER_REASON, "H2 is expected to be faster: the tables are small");
    private static final FallbackReason INDEXED =
            new FallbackReason(ReasonCode.OTHER_REASON, "H2 is expected to be faster: it reads few rows, by an index");

    private final Query query;
    private final List<Table> tables;

    EngineChoice(Query query) {
        this.query = query;
        HashSet<DbObject> dependencies = new HashSet<>();
        query.collectDependencies(dependencies);
        tables = dependencies.stream()
                .filter(MVTable.class::isInstance)
                .map(Table.class::cast)
                .toList();
    }

    @Nullable
    FallbackReason whyH2IsFaster(long maxRows) {
        long rows = 0;
        for (Table table : tables) {
            rows += table.getRowCountApproximation(query.getSession());
        }
        if (rows < SMALL_ROWS) {
            return SMALL;
        }
        if (!(query instanceof Select select) || select.getTopTableFilter() == null) {
            return null;
        }
        boolean streams =
                !select.isGroupQuery() && !select.isWindowQuery() && !select.isAnyDistinct() && !select.hasOrder();
        boolean limited = maxRows > 0 || select.getFetch() != null;
        boolean usesIndex =
                !select.getTopTableFilter().getIndex().getIndexType().isScan();
        return select.isQuickAggregateQuery()
                        || (streams && limited)
                        || (usesIndex && (limited || select.getCondition() != null))
                ? INDEXED
                : null;
    }
}
