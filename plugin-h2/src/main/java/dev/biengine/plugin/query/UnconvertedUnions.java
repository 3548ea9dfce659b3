package dev.biengine.plugin.query;

import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.job.TableCollector;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.command.query.SelectUnion;
import org.h2.table.QueryExpressionTable;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Where H2 does not collect the rows of a UNION ALL, it leaves each in the types of its own side: a 2 beside doubles
 * stays 2. The accelerator always converts them, so H2 has to run such a union, whose sides can still be accelerated.
 */
final class UnconvertedUnions {
    private static final FallbackReason REASON = new FallbackReason(
            ReasonCode.UNSUPPORTED_SQL_TEXT,
            "A UNION ALL of different types that is read lazily, or goes straight into a table, is not accelerated");

    private UnconvertedUnions() {}

    /** {@code intoTarget} holds for the query of CREATE TABLE AS and of INSERT DIRECT. */
    static @Nullable FallbackReason whyOnlyH2(Query query, boolean intoTarget) {
        if (!query.getSession().isLazyQueryExecution()) {
            return intoTarget && mixesTypes(query) ? REASON : null;
        }
        TableCollector read = new TableCollector();
        query.collectDependencies(read);
        return mixesTypes(query)
                        || read.tables().stream()
                                .anyMatch(table ->
                                        table instanceof QueryExpressionTable view && mixesTypes(view.getQuery()))
                ? REASON
                : null;
    }

    private static boolean mixesTypes(@Nullable Query query) {
        return query instanceof SelectUnion union
                && union.getUnionType() == SelectUnion.UnionType.UNION_ALL
                && !union.hasOrder()
                && Stream.of(union.getLeft(), union.getRight())
                        .anyMatch(side -> mixesTypes(side)
                                || IntStream.range(0, union.getColumnCount())
                                        .anyMatch(column -> changes(typeOf(side, column), typeOf(union, column))));
    }

    /** A larger precision or scale changes no value, but another type of elements does. */
    private static boolean changes(TypeInfo from, TypeInfo to) {
        int kind = from.getValueType();
        return kind != Value.NULL
                && (kind != to.getValueType()
                        || (!DataType.isNumericType(kind)
                                && !Objects.equals(from.getExtTypeInfo(), to.getExtTypeInfo())));
    }

    private static TypeInfo typeOf(Query query, int column) {
        return query.getExpressions().get(column).getType();
    }
}
