package dev.biengine.plugin.snapshot;

import dev.biengine.accelerator.storage.CachedTable;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.ResidentColumn;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.plugin.internals.SnapshotAccess;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.CachedColumn;
import dev.biengine.plugin.value.H2ValueType;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.IsolationLevel;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.Page;
import org.h2.mvstore.db.MVTable;
import org.h2.table.Column;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** Connects one database's tables to its column cache. Thread-safe; a method that takes a session runs on its thread. */
public final class TableSnapshots {
    /** The cache numbers a table's rows with ints. */
    private static final long MAX_ROWS = Integer.MAX_VALUE / 2;

    private record Entry(H2Table source, CachedTable cached) {}

    /** Hears, on the statement's thread, of each table that one opens, and then of the columns that it scans. */
    public interface Listener {
        void used(Table table, Map<String, ColumnDemand> columns);
    }

    private final ColumnCache cache;
    private final Listener listener;
    /** By the map of the rows, which equals only itself. Tables are equal by id, and H2 reuses ids. */
    private final Map<MVMap<?, ?>, Entry> entries = new ConcurrentHashMap<>();

    public TableSnapshots(ColumnCache cache, Listener listener) {
        this.listener = listener;
        this.cache = cache;
    }

    /** Why the cache cannot give the session's running statement this table's rows; null if it can. */
    public static @Nullable String whyUnreadable(SessionLocal session, Table table) {
        if (!(table instanceof MVTable stored)) {
            return TableName.of(table) + " is not a table that H2 itself stores";
        }
        if (!table.isValid()) {
            return "A table was dropped or replaced while the statement ran";
        }
        IsolationLevel level = session.getTransaction().getIsolationLevel();
        if (level == IsolationLevel.READ_UNCOMMITTED) {
            return TableName.of(table) + " is read at READ UNCOMMITTED";
        }
        if (!level.allowNonRepeatableRead() && SnapshotAccess.hasChanges(StatementTrees.mapOf(session, stored))) {
            return TableName.of(table) + " has been written by this " + level.getSQL() + " transaction";
        }
        if (H2Table.rowsOf(stored).sizeAsLong() > MAX_ROWS) {
            return TableName.of(table) + " has more than " + MAX_ROWS + " rows";
        }
        return null;
    }

    /**
     * Takes H2's read locks, and returns the tables as the running statement sees them. H2 holds no snapshot of some
     * tables, such as those under a view on a view; these are all taken at one moment. The snapshots hold H2's pages:
     * let go of them when the statement ends.
     *
     * @param tables ones for which {@link #whyUnreadable} is null
     * @param wholeStatement whether the statement is a query that reads nothing else. If H2 holds snapshots of only some
     *     tables, all are then taken at one moment; otherwise they must agree with what H2 reads beside them.
     */
    public Map<Table, TableSnapshot> open(
            SessionLocal session, Collection<? extends Table> tables, boolean wholeStatement) {
        List<MVTable> stored = tables.stream().map(MVTable.class::cast).toList();
        stored.forEach(table -> table.lock(session, Table.READ_LOCK));
        stored.forEach(table -> listener.used(table, Map.of()));
        IdentityHashMap<Table, TableSnapshot> snapshots = new IdentityHashMap<>();
        StatementTrees.of(session, stored, wholeStatement)
                .forEach((table, tree) -> snapshots.put(
                        table, cached(session.getDatabase(), table).snapshot(tree)));
        return snapshots;
    }

    /** From 0 to 1, about which share of the rows has all these columns resident, and so need not be read from H2. */
    public double residentShare(Table table, int[] columns) {
        Entry entry = table instanceof MVTable stored ? entries.get(H2Table.rowsOf(stored)) : null;
        if (entry == null) {
            return 0;
        }
        long rows = H2Table.rowsOf((MVTable) table).sizeAsLong();
        return rows == 0 ? 1 : Math.min(1, (double) entry.cached().residentRows(columns) / rows);
    }

    /** Loads all the columns that can be cached, in the background. */
    public void warm(Table table) {
        warm(table, Stream.of(table.getColumns()).collect(Collectors.toMap(Column::getName, column -> RowSpan.ALL)));
    }

    /** Loads these rows of the columns with these names, as far as the table has them and they can be cached. */
    public void warm(Table table, Map<String, RowSpan> wanted) {
        Map<Integer, RowSpan> columns = new HashMap<>();
        wanted.forEach((name, rows) -> {
            Column column = table.findColumn(name);
            if (column != null && H2ValueType.isCacheable(column.getType())) {
                columns.put(column.getColumnId(), rows);
            }
        });
        if (!columns.isEmpty()
                && table instanceof MVTable stored
                && H2Table.rowsOf(stored).sizeAsLong() <= MAX_ROWS) {
            cache.warm(cached(table.getDatabase(), stored), columns);
        }
    }

    /** Table by table. */
    public List<CachedColumn> cachedColumns() {
        return existing()
                .flatMap(entry -> entry.cached().residentColumns().stream()
                        .map(column -> new CachedColumn(
                                entry.source().table(),
                                column.expression() == null
                                        ? entry.source().columnName(column.column())
                                        : column.expression()
                                                .replace("$0", entry.source().columnName(column.column())),
                                column.encoding().name(),
                                column.rows(),
                                column.bytes(),
                                column.hits(),
                                column.lastUsed())))
                .toList();
    }

    /** What the columns and the manifest of each table take, by its qualified name. */
    public Map<String, Long> bytesByTable() {
        Map<String, Long> bytes = new TreeMap<>();
        existing()
                .forEach(entry -> bytes.merge(
                        entry.source().name(),
                        entry.cached().manifestBytes()
                                + entry.cached().residentColumns().stream()
                                        .mapToLong(ResidentColumn::bytes)
                                        .sum(),
                        Long::sum));
        bytes.values().removeIf(size -> size == 0);
        return bytes;
    }

    /** Changes whenever the table's entries do, committed or not. Hold it only weakly: it keeps them alive. */
    public static Page<?, ?> rootOf(MVTable table) {
        return H2Table.rowsOf(table).getRootPage();
    }

    /** Frees the tables that fail the test, and those that have been dropped. */
    public void retainOnly(Predicate<Table> keep) {
        entries.forEach((rows, entry) -> {
            if ((!entry.source().exists() || !keep.test(entry.source().table())) && entries.remove(rows, entry)) {
                entry.cached().close();
            }
        });
    }

    private Stream<Entry> existing() {
        return entries.values().stream().filter(entry -> entry.source().exists());
    }

    private CachedTable cached(Database database, MVTable table) {
        Entry known = entries.get(H2Table.rowsOf(table));
        if (known != null && isCurrent(known)) {
            return known.cached();
        }
        retainOnly(any -> true);
        return entries.compute(
                        H2Table.rowsOf(table),
                        (key, old) -> old != null && isCurrent(old)
                                ? old
                                : replace(old, new H2Table(table, database, listener)))
                .cached();
    }

    private Entry replace(@Nullable Entry old, H2Table source) {
        if (old != null) {
            old.cached().close();
        }
        return new Entry(source, cache.add(source));
    }

    private static boolean isCurrent(Entry entry) {
        return !entry.cached().isClosed() && entry.source().hasSameTypes();
    }
}
