package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.RowStream;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.storage.source.SourceTable;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.command.Command;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.jdbc.JdbcConnection;
import org.h2.table.Table;
import org.h2.value.Value;
import org.h2.value.ValueNull;

/** An H2 database with a column cache of tiny segments beside it. Closing it checks that the cache frees everything. */
final class CachedDatabase implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();

    private final String url;
    private final Settings settings;

    private final ColumnCache cache;
    private final TableSnapshots snapshots;
    private final List<Client> clients = new CopyOnWriteArrayList<>();

    CachedDatabase(String url, int segmentRows) {
        this.url = url;
        this.settings = new Settings(segmentRows, 16, 2);

        this.cache = new ColumnCache(settings, MemoryGovernor.shared(), 1 << 28);
        this.snapshots = new TableSnapshots(cache, (table, columns) -> {});
    }

    static CachedDatabase inMemory() {
        return new CachedDatabase("jdbc:h2:mem:cached" + NAMES.incrementAndGet(), 50);
    }

    /** With so small a page cache that most pages are known by their position alone. */
    static CachedDatabase onFile(Path directory) {
        return new CachedDatabase("jdbc:h2:" + directory.resolve("cached") + ";CACHE_SIZE=1024;RETENTION_TIME=0", 50);
    }

    static CachedDatabase open(boolean onFile, Path directory) {
        return onFile ? onFile(directory) : inMemory();
    }

    ColumnCache cache() {
        return cache;
    }

    TableSnapshots snapshots() {
        return snapshots;
    }

    /** A statement that can be cancelled gets no helper, so that it stops at a known point. */
    StatementContext context(Cancellation cancellation) {
        return new StatementContext(
                cancellation.equals(Cancellation.NEVER)
                        ? settings
                        : new Settings(settings.segmentRows(), settings.batchRows(), 1),
                MemoryGovernor.shared(),
                cancellation);
    }

    Client connect() throws SQLException {
        Client client = new Client(DriverManager.getConnection(url));
        clients.add(client);
        return client;
    }

    @Override
    public void close() throws SQLException {
        cache.close();

        for (Client client : clients) {
            client.connection.close();
        }
        assertThat(cache.usedBytes()).isZero();
        assertThat(cache.streamingBytes()).isZero();
    }

    /** The kind and the text of a value, which tell apart all that a user can. */
    private static String show(Value value) {
        return value.getValueType() + ":" + value.getTraceSQL();
    }

    private static Value decode(Domain domain, long value) {
        assertThat(value).isBetween(domain.min(), domain.max());
        return (Value) Values.decode(domain, value);
    }

    static List<List<Value>> rowsOf(TableData data, int columnCount) {
        List<List<Value>> rows = new ArrayList<>();
        data.slices().forEach(slice -> addRows(slice, data, columnCount, rows));
        return rows;
    }

    private static void addRows(Slice slice, TableData data, int columnCount, List<List<Value>> rows) {
        RowStream stream = slice.stream();
        if (stream != null) {
            stream.read(slice.from(), slice.to(), piece -> {
                for (int column = 0; column < columnCount; column++) {
                    assertThat(piece.bounds(column).min())
                            .isGreaterThanOrEqualTo(slice.bounds(column).min());
                    assertThat(piece.bounds(column).max())
                            .isLessThanOrEqualTo(slice.bounds(column).max());
                    assertThat(slice.bounds(column).hasNulls()
                                    || !piece.bounds(column).hasNulls())
                            .isTrue();
                }
                addRows(piece, data, columnCount, rows);
            });
            return;
        }
        int first = rows.size();
        Stream.generate(ArrayList<Value>::new).limit(slice.rowCount()).forEach(rows::add);
        Vector vector = new Vector(slice.rowCount());
        for (int column = 0; column < columnCount; column++) {
            slice.chunks()[column].read(slice.from(), slice.rowCount(), vector);
            for (int row = 0; row < slice.rowCount(); row++) {
                Value value =
                        vector.isNull(row) ? ValueNull.INSTANCE : decode(data.domain(column), vector.values()[row]);
                rows.get(first + row).add(value);
            }
        }
    }

    /** One session. */
    final class Client {
        private final Connection connection;
        private final SessionLocal session;

        private Client(Connection connection) {
            this.connection = connection;
            this.session = (SessionLocal) ((JdbcConnection) connection).getSession();
        }

        SessionLocal session() {
            return session;
        }

        Client run(String... statements) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
            }
            return this;
        }

        Client begin(String level) throws SQLException {
            return run("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL " + level, "SET AUTOCOMMIT OFF");
        }

        Table table(String name) {
            return session.getDatabase().getMainSchema().findTableOrView(session, name);
        }

        /** Runs an action as if it were the execution of a query. */
        <T> T during(String query, Supplier<T> action) {
            session.lock();
            try (Command command = session.prepareLocal(query)) {
                session.startStatementWithinTransaction(command);
                try {
                    return action.get();
                } finally {
                    session.endStatement();
                }
            } finally {
                session.unlock();
            }
        }

        TableData load(TableSnapshot snapshot, int... columns) {
            return snapshot.load(columns, SegmentPruner.NONE, context(Cancellation.NEVER));
        }

        /** Checks every column, and returns the number of rows. */
        int check(String name) {
            return check(
                    name,
                    IntStream.range(SourceTable.ROW_KEY, table(name).getColumns().length)
                            .toArray());
        }

        /** Compares what the cache and H2's own cursor show to one statement, and returns the number of rows. */
        int check(String name, int... columns) {
            return during("SELECT * FROM " + name, () -> {
                Table table = table(name);
                assertThat(TableSnapshots.whyUnreadable(session, table)).isNull();
                TableSnapshot snapshot =
                        snapshots.open(session, List.of(table), true).get(table);
                try (TableData data = load(snapshot, columns)) {
                    return compare(data, table, columns);
                }
            });
        }

        int compare(TableData data, Table table, int[] columns) {
            List<String> cached = rowsOf(data, columns.length).stream()
                    .map(row -> row.stream().map(CachedDatabase::show).toList().toString())
                    .toList();
            assertThat(cached).isEqualTo(rowsInH2(table, columns));
            return cached.size();
        }

        Codec codec(String name, int column) {
            Table table = table(name);
            return during("SELECT * FROM " + name, () -> {
                try (TableData data =
                        load(snapshots.open(session, List.of(table), true).get(table), column)) {
                    return data.domain(0).codec();
                }
            });
        }

        private List<String> rowsInH2(Table table, int[] columns) {
            List<String> rows = new ArrayList<>();
            for (Cursor cursor = table.getScanIndex(session).find(session, null, null, false); cursor.next(); ) {
                rows.add(Arrays.stream(columns)
                        .mapToObj(cursor.get()::getValue)
                        .map(CachedDatabase::show)
                        .toList()
                        .toString());
            }
            return rows;
        }
    }
}
