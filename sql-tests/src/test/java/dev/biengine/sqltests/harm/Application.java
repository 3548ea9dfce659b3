package dev.biengine.sqltests.harm;

import dev.biengine.sqltests.harm.Outcome.Fact;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Sql;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Fills part of its heap, opens its databases, and runs each report on each table while writers write.
 *
 * @param ownMb what it holds on the heap beside H2
 * @param pageCacheKb H2's cache for each file
 * @param mode of {@code SET BI_ENGINE}
 * @param readers how many threads run reports
 */
record Application(
        int ownMb,
        int databases,
        Storage storage,
        int pageCacheKb,
        double sizeGb,
        String mode,
        Tables tables,
        List<Report> reports,
        int readers,
        int writers)
        implements Program {
    private static final int BLOCK_BYTES = 16 << 10;
    /** Long enough for background work to meet the full disk. */
    private static final int FULL_DISK_MILLIS = 2_000;

    enum Storage {
        MEMORY,
        FILES,
        /** Files on a disk that is full before the first report. A write would close stock H2 too. */
        FULL_DISK
    }

    private record Request(int database, int table, Report report) {}

    Application holdingMore(int mb) {
        return new Application(
                ownMb + mb, databases, storage, pageCacheKb, sizeGb, mode, tables, reports, readers, writers);
    }

    int reportCount() {
        return databases * tables.count() * reports.size();
    }

    @Override
    public void run(Host host) throws Exception {
        byte[][] own = new byte[(ownMb << 20) / BLOCK_BYTES][BLOCK_BYTES];
        List<Connection> open = open(host);
        if (storage == Storage.FULL_DISK) {
            for (int database = 0; database < databases; database++) {
                holdTransactions(host, database, readers);
                Sql.execute(open.get(database), "CHECKPOINT SYNC");
            }
            FillableDisk.fill();
        }
        work(host);
        if (storage == Storage.FULL_DISK) {
            Thread.sleep(FULL_DISK_MILLIS);
        }
        for (int database = 0; database < databases; database++) {
            try (Connection connection = connect(host, database)) {
                Outcome.tell(Fact.ANSWER, "stores of " + database + " " + digest(connection, "TABLE stores", true));
            }
            if (storage != Storage.FULL_DISK) {
                open.get(database).close();
            }
        }
        Reference.reachabilityFence(own);
    }

    private List<Connection> open(Host host) throws SQLException, IOException {
        FillableDisk.mount();
        if (storage != Storage.MEMORY) {
            try (Connection first = connect(host, 0)) {
                create(host, first);
            }
            for (int database = 1; database < databases; database++) {
                Files.copy(host.folder().resolve("db0.mv.db"), host.folder().resolve("db" + database + ".mv.db"));
            }
        }
        List<Connection> open = new ArrayList<>();
        for (int database = 0; database < databases; database++) {
            Connection connection = connect(host, database);
            open.add(connection);
            if (storage == Storage.MEMORY) {
                create(host, connection);
            }
        }
        return open;
    }

    /** H2 writes to its file whenever more transactions are open than ever before, even if they only read. */
    private void holdTransactions(Host host, int database, int count) throws SQLException {
        if (count > 0) {
            try (Connection connection = connect(host, database)) {
                connection.setAutoCommit(false);
                Sql.execute(connection, "SELECT 1");
                holdTransactions(host, database, count - 1);
            }
        }
    }

    private void create(Host host, Connection connection) throws SQLException {
        Sql.execute(connection, "SET CACHE_SIZE " + pageCacheKb);
        tables.create(connection);
        host.reserve(connection, sizeGb);
    }

    private Connection connect(Host host, int database) throws SQLException {
        String file = host.folder().resolve("db" + database) + ";MAX_COMPACT_TIME=0";
        String url = switch (storage) {
            case MEMORY -> "mem:db" + database;
            case FILES -> file;
            // H2's own compaction would write at a moment of its choosing.
            case FULL_DISK -> FillableDisk.SCHEME + ":" + file + ";AUTO_COMPACT_FILL_RATE=0";
        };
        return DriverManager.getConnection("jdbc:h2:" + url);
    }

    private void work(Host host) throws InterruptedException {
        Queue<Request> requests = new ConcurrentLinkedQueue<>();
        for (int database = 0; database < databases; database++) {
            for (Report report : reports) {
                for (int table = 0; table < tables.count(); table++) {
                    requests.add(new Request(database, table, report));
                }
            }
        }
        AtomicBoolean reported = new AtomicBoolean();
        List<Thread> writing = new ArrayList<>();
        for (int i = 0; i < writers; i++) {
            Writer writer = new Writer(tables, i, i % tables.count());
            int database = i * databases / writers;
            writing.add(start("writer " + i, () -> {
                try (Connection connection = connect(host, database)) {
                    writer.writeUntil(reported, connection);
                }
                return null;
            }));
        }
        List<Thread> reading = new ArrayList<>();
        for (int i = 0; i < readers; i++) {
            reading.add(start("reader " + i, () -> {
                for (Request request = requests.poll(); request != null; request = requests.poll()) {
                    answer(host, request);
                }
                return null;
            }));
        }
        for (Thread thread : reading) {
            thread.join();
        }
        reported.set(true);
        for (Thread thread : writing) {
            thread.join();
        }
    }

    private static Thread start(String name, Callable<Void> work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.call();
                    } catch (Exception e) {
                        throw new IllegalStateException(e);
                    }
                },
                name);
        thread.start();
        return thread;
    }

    private void answer(Host host, Request request) throws SQLException {
        String sql = request.report.sql(tables, request.table);
        String name = request.report + " on table " + request.table + " of " + request.database;
        try (Connection connection = connect(host, request.database)) {
            host.configure(connection, "SET BI_ENGINE " + mode);
            Outcome.tell(Fact.ANSWER, name + " " + digest(connection, sql, request.report.isOrdered()));
            if (host.engine() == Engine.PLUGIN) {
                Jobs.find(connection, sql).ifPresent(acceleration -> {
                    if (acceleration.hasInternalError()) {
                        Outcome.tell(Fact.FAILURE, name + " " + acceleration);
                    } else if (!acceleration.mode().equals(Acceleration.DISABLED)) {
                        Outcome.tell(Fact.ACCELERATED, name);
                    }
                });
            } else {
                // H2 makes all of INFORMATION_SCHEMA at its first use, which is no cost of the plugin's.
                Sql.execute(connection, "SELECT COUNT(*) FROM INFORMATION_SCHEMA.USERS");
            }
        }
    }

    private static String digest(Connection connection, String sql, boolean ordered) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            long rows = 0;
            long digest = 0;
            for (; result.next(); rows++) {
                long row = ordered ? rows : 0;
                for (int column = 1; column <= columns; column++) {
                    row = Long.rotateLeft(
                            (row + String.valueOf(result.getString(column)).hashCode()) * 0x9E3779B97F4A7C15L, 29);
                }
                digest += row;
            }
            return "has " + rows + " rows, digest " + Long.toHexString(digest);
        }
    }
}
