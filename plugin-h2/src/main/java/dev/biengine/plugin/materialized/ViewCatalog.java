package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.plugin.choice.Fallbacks;
import dev.biengine.plugin.job.TableCollector;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** The materialized views at one of H2's modification ids, with the queries that sessions have compiled. Thread-safe. */
final class ViewCatalog {
    /** A view, and the tables and views that it rests on. */
    static final class Entry {
        final MaterializedView view;
        final StoredView stored;
        private final @Nullable String comment;
        private final List<Table> tables;
        /** Empty where the accelerator cannot run the query. */
        private final Map<SessionLocal, Optional<Definition>> definitions = new ConcurrentHashMap<>();

        /** As it was last found. */
        private volatile Safety safety = Safety.UNASKED;

        private Entry(MaterializedView view, StoredView stored) {
            this.view = view;
            this.stored = stored;
            comment = view.view().getComment();
            TableCollector used = new TableCollector();
            used.add(view.view());
            tables = used.tables();
        }

        boolean readsAnyOf(List<Table> others) {
            return !Collections.disjoint(tables, others);
        }

        /** Whether it is known that the view may not be compiled for this use by someone who has not named it. */
        boolean forbids(Safety use) {
            return !safety.allows(use);
        }

        /** Null if the view forbids the use, or may be changing. Compiling can run code, so each time is checked anew. */
        @Nullable
        Definition compileUnasked(SessionLocal session, Safety use) {
            if (forbids(use)) {
                return null;
            }
            return DatabaseState.of(session.getDatabase())
                    .redefinitions()
                    .ifNoneRuns(() -> allowsNow(use) ? Definition.compile(view.view(), session) : null);
        }

        boolean allowsNow(Safety use) {
            try {
                safety = Inspection.ofTable(view.view());
            } catch (StackOverflowError e) {
                // One view must not send all queries on its tables to H2.
                safety = Safety.NONE;
            }
            return !forbids(use);
        }

        /**
         * Null if the session cannot use stored rows of the view. H2's functions in a plan belong to one session: call on its
         * thread.
         *
         * @param named whether the session's statement reads the view in any case
         */
        @Nullable
        Definition definition(SessionLocal session, boolean named) {
            Definition definition = compiledFor(session, named);
            return definition != null && definition.bindings().safety().allows(named ? Safety.REUSE : Safety.UNASKED)
                    ? definition
                    : null;
        }

        private @Nullable Definition compiledFor(SessionLocal session, boolean named) {
            Optional<Definition> known = definitions.get(session);
            if (known == null) {
                try {
                    Definition compiled =
                            named ? Definition.compile(view.view(), session) : compileUnasked(session, Safety.UNASKED);
                    if (compiled == null) {
                        return null;
                    }
                    known = Optional.of(compiled);
                } catch (RuntimeException | StackOverflowError e) {
                    stored.failed(Fallbacks.reasonFor(e));
                    known = Optional.empty();
                }
                definitions.keySet().removeIf(SessionLocal::isClosed);
                definitions.put(session, known);
            }
            return known.orElse(null);
        }
    }

    static final ViewCatalog UNREAD = new ViewCatalog(-1, List.of());

    private final long version;
    private final List<Entry> entries;

    private ViewCatalog(long version, List<Entry> entries) {
        this.version = version;
        this.entries = entries;
    }

    /** The catalog as it is now. It takes over the contents of the views that remain, and frees the others. */
    ViewCatalog reread(Database database, ColumnCache cache) {
        long now = database.getModificationMetaId();
        List<Entry> found = new ArrayList<>();
        for (MaterializedView view : MaterializedView.allOf(database)) {
            Entry earlier = find(view.view());
            found.add(new Entry(view, earlier == null ? new StoredView(cache) : earlier.stored));
        }
        ViewCatalog next = new ViewCatalog(now, List.copyOf(found));
        entries.stream().filter(entry -> next.find(entry.view.view()) == null).forEach(entry -> entry.stored.clear());
        return next;
    }

    /** COMMENT ON does not move the modification id. */
    boolean isCurrent(Database database) {
        return version == database.getModificationMetaId()
                && entries.stream()
                        .allMatch(entry ->
                                Objects.equals(entry.comment, entry.view.view().getComment()));
    }

    List<Entry> entries() {
        return entries;
    }

    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    @Nullable
    Entry find(@Nullable TableView view) {
        return entries.stream()
                .filter(entry -> entry.view.view() == view)
                .findAny()
                .orElse(null);
    }
}
