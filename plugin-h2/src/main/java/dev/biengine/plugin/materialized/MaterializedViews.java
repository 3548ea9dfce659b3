package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.plugin.choice.Fallbacks;
import dev.biengine.plugin.host.PlanRun;
import dev.biengine.plugin.internals.ReadingSession;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.materialized.ViewCatalog.Entry;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.safety.ViewSources;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import dev.biengine.plugin.state.ViewContents;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.h2.command.Prepared;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;
import org.jspecify.annotations.Nullable;

/** The contents of one database's materialized views. Thread-safe. */
public final class MaterializedViews implements ViewContents, AutoCloseable {
    private static final FallbackReason NOT_KEPT = new FallbackReason(
            ReasonCode.UNSUPPORTED_SQL_TEXT,
            "The view has a function, an aggregate, a domain or a source whose results are not kept, so it acts as an ordinary view");

    private final Database database;
    private final ColumnCache cache;
    private final TableSnapshots snapshots;
    private final Function<Cancellation, StatementContext> statements;
    private final RefreshTimer timer = new RefreshTimer(() -> catalog().entries(), this::refreshUnasked);
    private volatile ViewCatalog catalog = ViewCatalog.UNREAD;

    public MaterializedViews(
            Database database,
            ColumnCache cache,
            TableSnapshots snapshots,
            Function<Cancellation, StatementContext> statements) {
        this.database = database;
        this.cache = cache;
        this.snapshots = snapshots;
        this.statements = statements;
    }

    /**
     * Null if no view has to do with the plan.
     *
     * @param wholeStatement otherwise H2 may keep the result for as long as the tables stay, so it must be current
     */
    public @Nullable ViewRewrite rewrite(PlanRun run, boolean wholeStatement) {
        ViewCatalog current = catalog();
        List<Entry> related = current.entries().stream()
                .filter(entry -> entry.readsAnyOf(run.bindings().tables()))
                .toList();
        return related.isEmpty() && run.bindings().views().isEmpty()
                ? null
                : new ViewRewrite(current, related, run, wholeStatement);
    }

    @Override
    public Status status(TableView view) {
        Entry entry = catalog().find(view);
        return entry == null ? Status.NEVER : entry.stored.status();
    }

    @Override
    public @Nullable FallbackReason refresh(MaterializedView view, Prepared caller) {
        Entry entry = catalog().find(view.view());
        SessionLocal session = caller.getSession();
        if (entry == null) {
            return null;
        }
        FallbackReason failure = entry.allowsNow(Safety.REUSE)
                ? refresh(entry, true, session.getUser(), session.currentTimeZone(), caller::checkCanceled)
                : refuse(entry, session);
        // The view is current in any case, and a failure can tell of rows that the caller may not see.
        return NOT_KEPT.equals(failure) || !ViewSources.areReadable(view.view(), session.getUser()) ? null : failure;
    }

    @Override
    public void followCatalog() {
        catalog();
    }

    /** Frees the contents of views that are no longer preferred. */
    public void retainOnly(Predicate<Table> keep) {
        catalog.entries().stream()
                .filter(entry -> !keep.test(entry.view.view()))
                .forEach(entry -> entry.stored.clear());
    }

    @Override
    public void close() {
        timer.close();
    }

    private ViewCatalog catalog() {
        ViewCatalog known = catalog;
        return known.isCurrent(database) ? known : reread();
    }

    private synchronized ViewCatalog reread() {
        if (!catalog.isCurrent(database)) {
            catalog = catalog.reread(database, cache);
            timer.plan(catalog.entries());
        }
        return catalog;
    }

    /** Finds the reason in the caller's session: compiling can run a user's code, which a {@link ReadingSession} cannot. */
    private static FallbackReason refuse(Entry entry, SessionLocal caller) {
        FallbackReason reason = NOT_KEPT;
        try {
            Definition.compile(entry.view.view(), caller);
        } catch (RuntimeException e) {
            reason = Fallbacks.reasonFor(e);
        }
        entry.stored.failed(reason);
        return reason;
    }

    /** As a user without rights, variables or a name that anyone has. */
    private void refreshUnasked(Entry entry, Cancellation cancellation) {
        refresh(entry, false, new User(database, 0, "BI_ENGINE", false), DateTimeUtils.getTimeZone(), cancellation);
    }

    private @Nullable FallbackReason refresh(
            Entry entry, boolean named, User user, TimeZoneProvider zone, Cancellation cancellation) {
        ReadingSession reading = new ReadingSession(database, user);
        SessionLocal session = reading.session();
        session.setTimeZone(zone);
        FallbackReason failure;
        try {
            Instant start = Instant.now();
            // Keeps H2 from reusing the space of the pages that are read.
            session.startStatementWithinTransaction(null);
            failure = refresh(entry, named, session, start, cancellation);
        } catch (RuntimeException e) {
            failure = Fallbacks.reasonFor(e);
        } finally {
            reading.close();
            DatabaseState.of(database).forget(session);
        }
        if (failure != null) {
            entry.stored.failed(failure);
        }
        return failure;
    }

    private @Nullable FallbackReason refresh(
            Entry entry, boolean named, SessionLocal session, Instant start, Cancellation cancellation) {
        Definition definition =
                named ? Definition.compile(entry.view.view(), session) : entry.compileUnasked(session, Safety.REUSE);
        if (definition == null) {
            // A view that may be changing stays due for the timer's next round.
            return entry.forbids(Safety.REUSE) ? NOT_KEPT : null;
        }
        if (!definition.bindings().safety().allows(Safety.REUSE)) {
            return NOT_KEPT;
        }
        List<Table> tables = definition.bindings().tables();
        FallbackReason excluded = Fallbacks.whyExcluded(
                session,
                Stream.concat(Stream.of(entry.view.view()), tables.stream()).toList());
        FallbackReason unfit = excluded != null ? excluded : Fallbacks.whyUnreadable(session, tables);
        if (unfit == null) {
            PlanRun run = new PlanRun(
                    session,
                    definition.bindings(),
                    snapshots.open(session, tables, true),
                    0,
                    statements.apply(cancellation));
            Recipe recipe = new Recipe(definition, run, new PlanBuilder());
            Objects.requireNonNull(entry.stored.read(recipe, new StoredView.Request(start, Duration.ZERO, false)))
                    .close();
        }
        return unfit;
    }
}
