package dev.biengine.accelerator.join;

import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.join.Equalities.Side;
import dev.biengine.accelerator.join.JoinCandidate.Link;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.ImpliedConditions;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * An inner join of any number of inputs. It always takes next the join that is expected to give the fewest rows. Each
 * step stores its smaller side at once, so the next choice knows that side's true size and keys.
 */
public final class InnerJoin {
    private final Compilers compilers;
    private final ImmutableBitSet wanted;
    private final List<JoinPart> parts = new ArrayList<>();
    private final List<RexNode> pending;
    private final Equalities equalities;

    private InnerJoin(List<Flow> inputs, List<RexNode> conditions, ImmutableBitSet wanted, Compilers compilers) {
        this.compilers = compilers;
        this.wanted = wanted;
        pending = new ArrayList<>(conditions);
        equalities = new Equalities(conditions);
        int width = inputs.stream().mapToInt(input -> input.columns().size()).sum();
        int offset = 0;
        for (Flow input : inputs) {
            ImmutableBitSet fields =
                    ImmutableBitSet.range(offset, offset + input.columns().size());
            parts.add(new JoinPart(fields, input.placedAt(fields, width)));
            offset += input.columns().size();
        }
    }

    /**
     * Joins the inputs, whose fields are numbered one input after the other.
     *
     * @param wanted the fields that the caller will read
     */
    public static Flow run(List<Flow> inputs, List<RexNode> conditions, ImmutableBitSet wanted, Compilers compilers) {
        return new InnerJoin(inputs, conditions, wanted, compilers).run();
    }

    private Flow run() {
        parts.forEach(this::applyConditions);
        for (JoinPart part : parts) {
            List<RexNode> implied = pending.stream()
                    .map(condition -> ImpliedConditions.on(part.fields, condition))
                    .filter(Objects::nonNull)
                    .toList();
            part.flow = compilers.filter(part.flow, implied);
        }
        while (parts.size() > 1) {
            join(cheapest());
        }
        return parts.get(0).flow;
    }

    private JoinCandidate cheapest() {
        List<JoinCandidate> candidates = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            for (int j = i + 1; j < parts.size(); j++) {
                candidates.add(JoinCandidate.of(parts.get(i), parts.get(j), equalities));
            }
        }
        List<JoinCandidate> linked = candidates.stream()
                .filter(candidate -> !candidate.links().isEmpty())
                .toList();
        if (linked.isEmpty()) {
            linked = candidates.stream().filter(this::completesCondition).toList();
        }
        return Collections.min(linked.isEmpty() ? candidates : linked, Comparator.comparingDouble(JoinCandidate::rows));
    }

    private boolean completesCondition(JoinCandidate candidate) {
        ImmutableBitSet both = candidate.probe().fields.union(candidate.build().fields);
        return pending.stream().anyMatch(condition -> both.contains(RelOptUtil.InputFinder.bits(condition)));
    }

    private void join(JoinCandidate candidate) {
        JoinPart probe = candidate.probe();
        JoinPart build = candidate.build();
        List<Link> links = candidate.links();
        parts.remove(build);
        links.forEach(link -> equalities.enforce(link.equal(), link.probe(), link.build()));
        pending.removeIf(equalities::imply);
        ImmutableBitSet carried =
                RelOptUtil.InputFinder.bits(pending, null).union(wanted).intersect(build.fields);
        StoredSide stored = StoredSide.of(
                build.flow,
                links.stream().map(link -> link.build().expression()).toList(),
                carried,
                compilers);
        List<JoinKey> keys = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            keys.add(
                    key(probe, links.get(i).probe(), links.get(i), stored.keys().get(i)));
            filterOthers(probe, links.get(i), stored.keys().get(i));
        }
        double rows = candidate.rowsGiven(stored.payload().rowCount());
        Flow joined = stored.pairWith(probe.flow, probe.fields, keys, pending, compilers)
                .inner()
                .placedAt(carried, probe.flow.columns());
        probe.fields = probe.fields.union(build.fields);
        probe.flow = keys.isEmpty() ? joined : joined.with(joined.rows().withEstimate(rows));
        applyConditions(probe);
    }

    private JoinKey key(JoinPart part, Side side, Link link, Column stored) {
        Expression probe = compilers.over(part.flow).compile(side.expression());
        return JoinKey.of(probe, stored, link.equal().nullSafe(), compilers.site(part.flow.rows()));
    }

    /** Passes the stored keys sideways, into the scans of the other inputs that must match them too. */
    private void filterOthers(JoinPart probe, Link link, Column stored) {
        for (JoinPart other : parts) {
            Side side = other == probe ? null : link.equal().in(other);
            if (side != null && side.expression() instanceof RexInputRef) {
                Expression filter = key(other, side, link, stored).tryFilter(other.flow.rows());
                if (filter instanceof MatchTest test && Pipeline.isScanTest(test) && test.isSelective()) {
                    other.flow = other.flow.with(other.flow.rows().filter(test));
                }
            }
        }
    }

    private void applyConditions(JoinPart part) {
        List<RexNode> ready = pending.stream()
                .filter(condition -> part.fields.contains(RelOptUtil.InputFinder.bits(condition)))
                .toList();
        pending.removeAll(ready);
        part.flow = compilers.filter(part.flow, ready);
    }
}
