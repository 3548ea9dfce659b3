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
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
    private final int leftWidth;
    private final List<Link> links = new ArrayList<>();
    private final List<RexNode> residual = new ArrayList<>();

    private LeftJoin(int leftWidth, RexNode condition, Compilers compilers) {
        this.compilers = compilers;
        this.leftWidth = leftWidth;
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
        LeftJoin join = new LeftJoin(left.columns().size(), condition, compilers);
        boolean lopsided = left.rows().estimatedRows() * LOPSIDED < right.rows().estimatedRows();
        if (!lopsided || join.links.isEmpty()) {
            return join.run(left, right, wanted);
        }
        Flow storedLeft = left.stored();
        return join.run(storedLeft, join.narrow(right, storedLeft), wanted);
    }

    private @Nullable Link link(RexCall equality) {
        for (int first = 0; first < 2; first++) {
            RexNode left = equality.getOperands().get(first);
            RexNode right = equality.getOperands().get(1 - first);
            if (RelOptUtil.InputFinder.bits(left).length() <= leftWidth
                    && RelOptUtil.InputFinder.bits(right).nextSetBit(0) >= leftWidth) {
                return new Link(left, RexUtil.shift(right, -leftWidth), equality.isA(SqlKind.IS_NOT_DISTINCT_FROM));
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
        int width = leftWidth + right.columns().size();
        List<Integer> carried = RelOptUtil.InputFinder.bits(residual, null)
                .union(wanted)
                .intersect(ImmutableBitSet.range(leftWidth, width))
                .asList();
        Compiler rightSide = compilers.over(right);
        StoredSide stored = StoredSide.of(
                right.rows(),
                links.stream().map(link -> rightSide.compile(link.right())).toList(),
                carried.stream().map(field -> right.column(field - leftWidth)).toList());
        Compiler leftSide = compilers.over(left);
        List<JoinKey> keys = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            keys.add(JoinKey.of(
                    leftSide.compile(link.left()), stored.keys().get(i), link.nullSafe(), compilers.site(left.rows())));
        }
        UnaryOperator<Flow> withLeft = joined -> {
            List<Expression> columns = new ArrayList<>(left.columns());
            columns.addAll(Collections.nCopies(width - leftWidth, Flow.UNUSED));
            for (int i = 0; i < carried.size(); i++) {
                columns.set(carried.get(i), joined.column(i));
            }
            return new Flow(joined.rows(), columns);
        };
        Function<Flow, Expression> rest = residual.isEmpty()
                ? null
                : pairs -> compilers
                        .over(withLeft.apply(pairs))
                        .compile(RexUtil.composeConjunction(PlanBuilder.REX, residual));
        List<Band.Inequality> inequalities = Band.Inequality.among(
                residual, ImmutableBitSet.range(leftWidth), ImmutableBitSet.range(leftWidth, width));
        Band band = keys.isEmpty() ? Band.of(inequalities, left, stored.payload(), carried, compilers) : null;
        return withLeft.apply(
                band == null
                        ? new Probe(left.rows(), keys, stored.payload()).left(rest)
                        : band.expansion(stored.payload(), left.rows().resources())
                                .left(left.rows(), rest));
    }
}
