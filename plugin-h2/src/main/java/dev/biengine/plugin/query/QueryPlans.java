package dev.biengine.plugin.query;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.translate.CompiledQuery;
import java.util.List;
import java.util.function.Function;
import org.h2.command.query.Query;
import org.h2.engine.Right;
import org.h2.engine.User;
import org.jspecify.annotations.Nullable;

/**
 * The accelerator's plans of one query, for one state of the catalog. Conditions move into views, where they meet rows
 * that a view may hide from the user. Whenever that could show, a plan with sealed views runs instead.
 */
final class QueryPlans {
    private final Query query;
    private final CompiledQuery first;
    private final List<TableName> tableNames;
    private @Nullable CompiledQuery sealed;

    /** Throws {@link DeclinedException} if the query cannot be accelerated. */
    QueryPlans(Query query) {
        this.query = query;
        CompiledQuery open = CompiledQuery.of(query);
        // A user's code could tell of the rows that it is called for.
        if (!open.bindings().safety().allows(Safety.REUSE) && hidesRows(open, query)) {
            sealed = CompiledQuery.withSealedViews(query);
        }
        first = sealed == null ? open : sealed;
        tableNames = TableName.usedBy(query.getSession(), first.tables());
    }

    CompiledQuery first() {
        return first;
    }

    List<TableName> tableNames() {
        return tableNames;
    }

    /** Going to H2 for a failure on a hidden row would tell of that row, so only one on a view's own rows counts. */
    <T> T run(Function<CompiledQuery, T> runner) {
        try {
            return runner.apply(first);
        } catch (DeclinedException e) {
            if (first.equals(sealed) || !hidesRows(first, query)) {
                throw e;
            }
            sealed = sealed == null ? CompiledQuery.withSealedViews(query) : sealed;
            return runner.apply(sealed);
        }
    }

    private static boolean hidesRows(CompiledQuery plan, Query query) {
        User user = query.getSession().getUser();
        return !plan.views().isEmpty()
                && !plan.tables().stream().allMatch(table -> user.hasTableRight(table, Right.SELECT));
    }
}
