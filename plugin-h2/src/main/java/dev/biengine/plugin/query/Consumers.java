package dev.biengine.plugin.query;

import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.StatementTypes;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.state.SessionState;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.h2.command.CommandContainer;
import org.h2.command.Prepared;
import org.h2.command.ddl.AlterTableAlterColumn;
import org.h2.command.ddl.CreateTable;
import org.h2.command.dml.Call;
import org.h2.command.dml.DataChangeStatement;
import org.h2.command.dml.Insert;
import org.h2.command.dml.Merge;
import org.h2.command.dml.MergeUsing;
import org.h2.command.dml.NoOperation;
import org.h2.command.query.Query;
import org.h2.constraint.ConstraintReferential;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionVisitor;
import org.h2.table.Column;
import org.h2.table.DataChangeDeltaTable;
import org.h2.table.Table;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** Checks that whatever reads a query within a statement cannot tell which engine ran it. */
public final class Consumers {
    private Consumers() {}

    static @Nullable FallbackReason whyOnlyH2CanFeed(Query query) {
        if (ReleaseAccess.feedsInPredicate(query)
                && (query.hasOrder() || QueryAccess.resultColumnCount(query) > query.getColumnCount())) {
            return unsupported("ORDER BY or DISTINCT ON in a subquery of IN, in a query that H2 runs");
        }
        if (ReleaseAccess.feedsInPredicate(query)
                && ReleaseAccess.searchesSubqueriesAsCollected()
                && query.getExpressions().subList(0, query.getColumnCount()).stream()
                        .anyMatch(column -> mayBeSearchedInAnotherOrder(column.getType()))) {
            return unsupported("On this release of H2, a subquery of IN that gives texts, in a query that H2 runs,");
        }
        Prepared statement = runningStatement(query.getSession());
        if (statement == null) {
            return unsupported("A query that runs after a function or a trigger has issued a statement");
        }

        if (statement instanceof ExplainStatement explain && explain.profiles() != null) {
            statement = explain.getCommand();
        }
        if (!isTransparent(statement)) {
            return unsupported("A query inside " + StatementTypes.of(statement));
        }
        String cause = whyOrderShows(statement);
        return cause == null
                ? null
                : unsupported("A query that feeds " + cause + ", where the order of rows can show,");
    }

    /**
     * A search for a number among texts follows the wrong branches, so what it finds depends on the tree's shape. A
     * subquery does not know what it is searched for.
     */
    private static boolean mayBeSearchedInAnotherOrder(TypeInfo type) {
        return type.getExtTypeInfo() instanceof TypeInfo element
                ? mayBeSearchedInAnotherOrder(element)
                : DataType.isCharacterStringType(type.getValueType()) || type.getValueType() == Value.ENUM;
    }

    /**
     * Others hide what they do with the rows (EXECUTE IMMEDIATE), report how H2 read them (EXPLAIN of a write), or copy a
     * table that is about to go (ALTER TABLE).
     */
    private static boolean isTransparent(Prepared statement) {
        return statement instanceof Query
                || statement instanceof DataChangeStatement
                || statement instanceof CreateTable
                || statement instanceof Call
                || statement instanceof org.h2.command.dml.Set;
    }

    /** The statement that reads the query's rows. Null once a function or a trigger has issued one. */
    private static @Nullable Prepared runningStatement(SessionLocal session) {
        if (!(session.getCurrentCommand() instanceof CommandContainer command)) {
            return null;
        }
        Prepared current = CommandAccess.prepared(command);
        Prepared sent = CommandAccess.prepared(
                Objects.requireNonNullElse(SessionState.of(session).runningCommand(), command));
        // The first of several statements runs under the whole text's command, and ALTER TABLE copies under a new one.
        return current instanceof NoOperation || sent instanceof AlterTableAlterColumn ? sent : current;
    }

    /** What would show the order in which a statement gets its rows; null if nothing would. */
    public static @Nullable String whyOrderShows(Prepared statement) {
        if (statement instanceof Query query) {
            return query.getTables().stream().anyMatch(DataChangeDeltaTable.class::isInstance)
                    ? "a write inside a query"
                    : null;
        }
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
        boolean refersToItself = StreamSupport.stream(
                        ReleaseAccess.constraints(target).spliterator(), false)
                .anyMatch(constraint -> constraint instanceof ConstraintReferential
                        && constraint.getRefTable().equals(constraint.getTable()));
        if (refersToItself || QueryAccess.hasTriggers(target)) {
            return "a trigger or a key of " + target.getName() + " that refers to the table itself";
        }
        return Arrays.stream(target.getColumns()).anyMatch(Consumers::isNumberedInOrder)
                ? "an identity or sequence column of " + target.getName()
                : null;
    }

    /** Where the running statement collects profiles; null unless it is an EXPLAIN ANALYZE. */
    static @Nullable List<String> profilesWantedBy(SessionLocal session) {
        return runningStatement(session) instanceof ExplainStatement explain ? explain.profiles() : null;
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
