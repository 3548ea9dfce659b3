package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.accelerator.plan.SubqueryOperator;
import dev.biengine.plugin.choice.Fallbacks;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.host.PlanRun;
import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.job.ViewUse;
import dev.biengine.plugin.job.ViewUse.Rejection;
import dev.biengine.plugin.materialized.StoredView.Reading;
import dev.biengine.plugin.materialized.ViewCatalog.Entry;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.tuning.Core;
import dev.biengine.plugin.tuning.Covering;
import dev.biengine.plugin.tuning.Rollups;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.tx.Transaction;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a query, reading materialized views where it names them or where they cover a part of it. A view that
 * cannot be had leaves that part as it was.
 */
public final class ViewRewrite implements AutoCloseable {
    /** A view as this statement can compute it, and a scan of its stored rows. */
    private record Candidate(Entry entry, Recipe recipe, RelNode scan) {}

    private final ViewCatalog catalog;
    private final PlanRun run;
    private final boolean mayBeStale;
    private final PlanBuilder plans = new PlanBuilder();
    private final Rollups rollups;
    private final List<Table> tables;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Map<Candidate, Reading> readings = new HashMap<>();
    private final Map<Candidate, Rejection> refusals = new HashMap<>();
    private final List<ViewUse> uses = new ArrayList<>();
    private final Map<Integer, Subplan> subplans = new HashMap<>();

    ViewRewrite(ViewCatalog catalog, List<Entry> related, PlanRun run, boolean mayBeStale) {
        this.catalog = catalog;
        this.run = run;
        this.mayBeStale = mayBeStale;
        rollups = new Rollups(run.session(), plans, run.bindings().constants().size());
        tables = new ArrayList<>(run.bindings().tables());
        for (Entry entry : related) {
            Definition definition =
                    entry.definition(run.session(), run.bindings().views().containsValue(entry.view.view()));
            if (definition != null) {
                Recipe recipe = new Recipe(definition, run, plans);
                List<Integer> columns =
                        IntStream.range(0, recipe.types().size()).boxed().toList();
                candidates.add(new Candidate(entry, recipe, plans.table(tables.size(), columns)));
                tables.add(entry.view.view());
            }
        }
        // The counts can change under a sort.
        Map<Candidate, Long> sizes = new HashMap<>();
        candidates.forEach(
                candidate -> sizes.put(candidate, candidate.entry().stored.rowCount()));
        candidates.sort(Comparator.comparing(sizes::get));
    }

    /** As {@link PlanRun#execute}. */
    public QueryResult<Value[]> execute(RelNode plan, @Nullable List<String> profiles) {
        RelNode rewritten = rewrite(plan, all(plan), null);
        List<Supplier<HostValue>> constants = new ArrayList<>(run.bindings().constants());
        constants.add(rollups::zeroValue);
        Bindings bindings = new Bindings(
                tables,
                constants,
                run.bindings().limits(),
                Map.of(),
                run.bindings().safety(),
                run.bindings().literals());
        PlanRun onViews = new PlanRun(run.session(), bindings, run.snapshots(), run.maxRows(), run.statement());
        for (Map.Entry<Candidate, Reading> read : readings.entrySet()) {
            onViews = onViews.with(
                    read.getKey().entry().view.view(),
                    read.getValue().contents().rows());
        }
        boolean hidesViews = profiles != null && !onViews.showsFigures();
        QueryResult<Value[]> result = onViews.execute(rewritten, hidesViews ? null : profiles);
        if (profiles != null && hidesViews) {
            profiles.add(run.text(plan, null));
        }
        long refreshed =
                readings.values().stream().mapToLong(Reading::bytesScanned).sum();
        return new QueryResult<>(result.rows(), result.bytesScanned() + refreshed);
    }

    /** The views that covered a part of the query. */
    public List<ViewUse> uses() {
        return uses;
    }

    /** Whether the answer may be older than the statement's snapshot. */
    public boolean isStale() {
        return readings.values().stream().anyMatch(Reading::stale);
    }

    @Override
    public void close() {
        readings.values().forEach(Reading::close);
    }

    /**
     * Rewrites a node and what is below it.
     *
     * @param named the materialized view whose query the node is part of
     */
    private RelNode rewrite(RelNode node, ImmutableBitSet needed, @Nullable Candidate named) {
        if (node instanceof SharedInput shared) {
            TableView view = run.bindings().views().get(shared.plan().number());
            return view != null ? namedView(view, shared.plan().root(), needed) : plans.shared(rewrite(shared.plan()));
        }
        RelNode covered = cover(node, needed, named);
        if (covered != null) {
            return covered;
        }
        List<RelNode> inputs = new ArrayList<>();
        ImmutableBitSet read = readOfInputs(node, needed);
        for (RelNode input : node.getInputs()) {
            int width = PlanBuilder.width(input);
            inputs.add(rewrite(input, read == null ? all(input) : read.get(0, width), named));
            read = read == null ? null : read.except(all(input)).shift(-width);
        }
        RelNode copy = inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
        return copy.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                RexCall visited = (RexCall) super.visitCall(call);
                return call.getOperator() instanceof SubqueryOperator subquery
                        ? PlanBuilder.REX.makeCall(
                                call.getType(),
                                new SubqueryOperator(subquery.use(), rewrite(subquery.plan()), subquery.column()),
                                visited.getOperands())
                        : visited;
            }
        });
    }

    private Subplan rewrite(Subplan plan) {
        Subplan rewritten = subplans.get(plan.number());
        if (rewritten == null) {
            rewritten = new Subplan(plan.number(), rewrite(plan.root(), all(plan.root()), null));
            subplans.put(plan.number(), rewritten);
        }
        return rewritten;
    }

    private RelNode namedView(TableView view, RelNode query, ImmutableBitSet needed) {
        Entry entry = catalog.find(view);
        Candidate named = candidates.stream()
                .filter(candidate -> candidate.entry().equals(entry))
                .findAny()
                .orElse(null);
        return named != null && named.recipe().core() == null && read(named, true)
                ? named.scan()
                : rewrite(query, needed, named);
    }

    /** The named view comes first, and then the smallest. */
    private @Nullable RelNode cover(RelNode node, ImmutableBitSet needed, @Nullable Candidate named) {
        RelNode chosen = null;
        for (Candidate candidate : Stream.concat(Stream.ofNullable(named), candidates.stream())
                .distinct()
                .toList()) {
            Core core = candidate.recipe().core();
            RelNode covered = core == null ? null : Covering.of(node, needed, run, core, candidate.scan(), rollups);
            if (covered != null && chosen != null) {
                uses.add(new ViewUse(candidate.entry().view.name(), Rejection.COST, 0));
            } else if (covered != null && read(candidate, candidate.equals(named))) {
                chosen = covered;
            }
        }
        return chosen;
    }

    private boolean read(Candidate view, boolean isNamed) {
        if (!readings.containsKey(view) && !refusals.containsKey(view)) {
            open(view, isNamed && mayBeStale ? view.entry().view.options().maxStaleness() : Duration.ZERO);
        }
        Reading reading = readings.get(view);
        TableName name = view.entry().view.name();
        if (reading == null || (reading.stale() && !isNamed)) {
            uses.add(new ViewUse(name, refusals.getOrDefault(view, Rejection.BASE_TABLE_DATA_CHANGE), 0));
            return false;
        }
        uses.add(new ViewUse(name, null, reading.contents().bytesSaved()));
        return true;
    }

    private void open(Candidate view, Duration maxStaleness) {
        SessionLocal session = run.session();
        if (!DatabaseState.of(session.getDatabase())
                .reservation()
                .isEligible(view.entry().view.view())) {
            refusals.put(view, Rejection.NO_DATA);
            return;
        }
        Transaction transaction = session.getTransaction();
        boolean seesLatest =
                !transaction.hasChanges() && (transaction.allowNonRepeatableRead() || session.getAutoCommit());
        Instant start = seesLatest ? CommandAccess.commandStart(session) : null;
        try {
            Reading reading =
                    view.entry().stored.read(view.recipe(), new StoredView.Request(start, maxStaleness, true));
            if (reading == null) {
                refusals.put(view, Rejection.BASE_TABLE_DATA_CHANGE);
            } else {
                readings.put(view, reading);
            }
        } catch (RuntimeException e) {
            view.entry().stored.failed(Fallbacks.reasonFor(e));
            refusals.put(view, Rejection.NO_DATA);
        }
    }

    /** The fields that a node reads, numbered across its inputs; null for all. */
    private static @Nullable ImmutableBitSet readOfInputs(RelNode node, ImmutableBitSet needed) {
        if (node instanceof Project project) {
            return RelOptUtil.InputFinder.bits(
                    needed.asList().stream().map(project.getProjects()::get).toList(), null);
        }
        if (node instanceof Filter filter) {
            return needed.union(RelOptUtil.InputFinder.bits(filter.getCondition()));
        }
        if (node instanceof Join join) {
            return needed.union(RelOptUtil.InputFinder.bits(join.getCondition()));
        }
        if (node instanceof Aggregate aggregate) {
            return ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate));
        }
        if (node instanceof Ordering ordering) {
            Order order = ordering.order();
            return needed.union(ImmutableBitSet.of(Stream.of(order.partition(), order.keys(), order.tieBreakers())
                    .flatMap(List::stream)
                    .map(SortKey::column)
                    .toList()));
        }
        return null;
    }

    private static ImmutableBitSet all(RelNode node) {
        return ImmutableBitSet.range(PlanBuilder.width(node));
    }
}
