package dev.biengine.accelerator.join;

import dev.biengine.accelerator.compile.Compiler;
import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A left outer join. The right side is stored, and the left side keeps flowing. */
public final class LeftJoin {
    /** A right side this many times larger than the left is first narrowed to the left's keys. */
    private static final int LOPSIDED = 4;

    private record Link(RexNode left, RexNode right, boolean nullSafe) {}

    private final Compilers compilers;
    private final ImmutableBitSet leftFields;
    private final List<Link> links = new ArrayList<>();
    private final List<RexNode> residual = new ArrayList<>();

    private LeftJoin(ImmutableBitSet leftFields, RexNode condition, Compilers compilers) {
        this.compilers = compilers;
        this.leftFields = leftFields;
        for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
            Link link = Equalities.isEquality(conjunct) ? link((RexCall) conjunct) : null;
            if (link == null) {
                residual.add(conjunct);
            } else {
                links.add(link);
            }
        }
    }

    /**
     * Joins two inputs; the right one's fields are numbered after the left one's.
     *
     * @param wanted the fields that the caller will read
     */
    public static Flow run(Flow left, Flow right, RexNode condition, ImmutableBitSet wanted, Compilers compilers) {
        int leftWidth = left.columns().size();
        int width = leftWidth + right.columns().size();
        LeftJoin join = new LeftJoin(ImmutableBitSet.range(leftWidth), condition, compilers);
        Flow wideLeft = left.placedAt(join.leftFields, width);
        Flow wideRight = right.placedAt(ImmutableBitSet.range(leftWidth, width), width);
        boolean lopsided = left.rows().estimatedRows() * LOPSIDED < right.rows().estimatedRows();
        if (!lopsided || join.links.isEmpty()) {
            return join.run(wideLeft, wideRight, wanted);
        }
        Flow storedLeft = wideLeft.stored();
        return join.run(storedLeft, join.narrow(wideRight, storedLeft), wanted);
    }

    private @Nullable Link link(RexCall equality) {
        for (int first = 0; first < 2; first++) {
            RexNode left = equality.getOperands().get(first);
            RexNode right = equality.getOperands().get(1 - first);
            if (leftFields.contains(RelOptUtil.InputFinder.bits(left))
                    && !leftFields.intersects(RelOptUtil.InputFinder.bits(right))) {
                return new Link(left, right, equality.isA(SqlKind.IS_NOT_DISTINCT_FROM));
            }
        }
        return null;
    }

    private Flow narrow(Flow right, Flow left) {
        Pipeline rows = right.rows();
        for (Link link : links) {
            Column keys = Materializer.column(left.rows(), compilers.over(left).compile(link.left()));
            Expression tested = compilers.over(right).compile(link.right());
            Expression filter = JoinKey.of(tested, keys, link.nullSafe(), compilers.site(rows))
                    .tryFilter(rows);
            rows = filter == null ? rows : rows.filter(filter);
        }
        return right.with(rows);
    }

    private Flow run(Flow left, Flow right, ImmutableBitSet wanted) {
        ImmutableBitSet carried =
                RelOptUtil.InputFinder.bits(residual, null).union(wanted).except(leftFields);
        StoredSide stored = StoredSide.of(right, links.stream().map(Link::right).toList(), carried, compilers);
        Compiler leftSide = compilers.over(left);
        List<JoinKey> keys = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            keys.add(JoinKey.of(
                    leftSide.compile(link.left()), stored.keys().get(i), link.nullSafe(), compilers.site(left.rows())));
        }
        Function<Flow, Expression> rest = residual.isEmpty()
                ? null
                : pairs -> compilers
                        .over(pairs.placedAt(carried, left.columns()))
                        .compile(RexUtil.composeConjunction(PlanBuilder.REX, residual));
        return stored.pairWith(left, leftFields, keys, residual, compilers)
                .left(rest)
                .placedAt(carried, left.columns());
    }
}
