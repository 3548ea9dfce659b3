package dev.biengine.plugin.query;

import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.h2.command.CommandContainer;
import org.h2.command.Prepared;
import org.h2.command.ddl.CreateTable;
import org.h2.command.dml.DataChangeStatement;
import org.h2.command.dml.Insert;
import org.h2.command.dml.Merge;
import org.h2.command.dml.MergeUsing;
import org.h2.command.query.Query;
import org.h2.constraint.ConstraintReferential;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionVisitor;
import org.h2.table.Column;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** Checks that whatever reads a query within a statement cannot tell which engine ran it. */
final class Consumers {
    private Consumers() {}

    static @Nullable FallbackReason whyOnlyH2CanFeed(Query query) {
        if (query.isInPredicateResult() && query.hasOrder()) {
            return unsupported("An ordered subquery of IN in a query that H2 runs");
        }
        String cause = query.getSession().getCurrentCommand() instanceof CommandContainer command
                ? whyOrderShows(CommandAccess.prepared(command))
                : "a script";
        return cause == null
                ? null
                : unsupported("A query that feeds " + cause + ", where the order of rows can show,");
    }

    private static @Nullable String whyOrderShows(Prepared statement) {
        if (statement instanceof CreateTable create) {
            return QueryAccess.columns(create).stream().anyMatch(Consumers::isNumberedInOrder)
                    ? "an identity column"
                    : null;
        }
        if (statement instanceof Merge
                || (statement instanceof Insert insert && QueryAccess.handlesDuplicates(insert))) {
            return "a write that handles duplicate keys";
        }
        if (!(statement instanceof Insert || statement instanceof MergeUsing)) {
            return null;
        }
        Table target = ((DataChangeStatement) statement).getTable();
        boolean refersToItself = Stream.ofNullable(target.getConstraints())
                .flatMap(constraints -> StreamSupport.stream(constraints.spliterator(), false))
                .anyMatch(constraint -> constraint instanceof ConstraintReferential
                        && constraint.getRefTable().equals(constraint.getTable()));
        if (refersToItself || QueryAccess.hasTriggers(target)) {
            return "a trigger or a key of " + target.getName() + " that refers to the table itself";
        }
        return Arrays.stream(target.getColumns()).anyMatch(Consumers::isNumberedInOrder)
                ? "an identity or sequence column of " + target.getName()
                : null;
    }

    private static boolean isNumberedInOrder(Column column) {
        Expression initial = column.getEffectiveDefaultExpression();
        return column.isIdentity()
                || column.hasIdentityOptions()
                || (initial != null && !initial.isEverything(ExpressionVisitor.READONLY_VISITOR));
    }

    private static FallbackReason unsupported(String construct) {
        return new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, construct + " is not accelerated");
    }
}
