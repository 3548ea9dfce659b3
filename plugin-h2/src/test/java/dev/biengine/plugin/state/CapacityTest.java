package dev.biengine.plugin.state;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.biengine.plugin.internals.StateHolder;
import dev.biengine.plugin.job.LimitsMet;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.testing.TestConnection;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.Database;
import org.h2.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityTest {
    private final List<String> events = new ArrayList<>();

    @Test
    void anAcceleratorLivesWhileTheSizeIsAboveZero() throws SQLException {
        try (TestConnection db = openObserved(TestConnection.memoryUrl())) {
            db.execute("CREATE TABLE t(a INT)");
            for (String options : List.of(
                    "size_gb = 0",
                    "size_gb = 1",
                    "size_gb = 1",
                    "size_gb = 2",
                    "preferred_tables = ['public.t']",
                    "size_gb = 0",
                    "size_gb = 3")) {
                db.execute("ALTER BI_CAPACITY SET OPTIONS (" + options + ")");
            }
        }
        assertThat(events).containsExactly("open 1", "change 2", "change 2", "close", "open 3", "close");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP ALL OBJECTS", "DROP SCHEMA BI_ENGINE CASCADE", "SHUTDOWN", "SHUTDOWN IMMEDIATELY"})
    void itIsClosedAtOnceBy(String statement, @TempDir Path folder) throws SQLException {
        for (String url : List.of(TestConnection.memoryUrl(), "jdbc:h2:" + folder.resolve("shop"))) {
            events.clear();
            try (TestConnection db = openObserved(url)) {
                db.execute(RESERVE, statement);
                assertThat(events).containsExactly("open 1", "close");
            }
            assertThat(events).hasSize(2);
        }
    }

    /** H2 holds the database's lock while it closes the store, and so while it waits for a change to end. */
    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aShutdownDuringAChangeDoesNotDeadlock(@TempDir Path folder) throws SQLException, InterruptedException {
        try (TestConnection db = TestConnection.open(
                "jdbc:h2:" + folder.resolve("shop") + ";TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE")) {
            Thread shutdown = new Thread(() -> db.database().shutdownImmediately());
            shutdown.setDaemon(true);
            StateHolder.of(db.database()).biEngineState(new DatabaseState(db.database(), (database, reservation) -> {
                shutdown.start();
                while (shutdown.getState() != Thread.State.BLOCKED) {
                    Thread.onSpinWait();
                }
                return observe(database, reservation);
            }));
            catchThrowable(() -> db.execute(RESERVE));
            shutdown.join();
        }
        assertThat(events).containsExactly("open 1", "close");
    }

    @Test
    void h2KeepsWorkingWhenTheAcceleratorCannotStart() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute("CREATE TABLE t(a INT) AS VALUES 7");
            StateHolder.of(db.database()).biEngineState(new DatabaseState(db.database(), (database, reservation) -> {
                throw new NoClassDefFoundError("A library is missing");
            }));
            assertThat(db.rows(RESERVE, "TABLE t", "SET BI_ENGINE REQUIRED")).containsExactly("7");
            assertThat(db.error("TABLE t")).contains("The accelerator failed to start");
            assertThat(db.error("CALL BI_ENGINE.WARM('public.t')")).contains("the accelerator failed to start");
        }
    }

    @Test
    void anUncommittedEditOfTheStoredTableDoesNotCount() throws SQLException {
        try (TestConnection db = openObserved(TestConnection.memoryUrl())) {
            db.execute(RESERVE, "BEGIN", "DELETE FROM BI_ENGINE.CAPACITY_CHANGES", "VALUES 1", "ROLLBACK", "VALUES 1");
            assertThat(events).containsExactly("open 1");
        }
    }

    @Test
    void thePreferredListFollowsNames() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute("CREATE TABLE a(x INT)", "CREATE TABLE \"a\"(x INT)", "CREATE TABLE \"b\"(x INT)", RESERVE);
            assertThat(eligibleTables(db)).containsExactlyInAnyOrder("A", "a", "b");
            db.execute("ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.a', 'any.PUBLIC.b'])");
            assertThat(eligibleTables(db)).containsExactlyInAnyOrder("A", "b");
            db.execute("ALTER TABLE \"b\" RENAME TO c", "DROP TABLE a", "CREATE TABLE a(y INT)");
            assertThat(eligibleTables(db)).containsExactly("A");
        }
    }

    @Test
    void nothingOutlivesAClosedDatabase() throws SQLException, InterruptedException {
        WeakReference<DatabaseState> state = stateOfClosedDatabase();
        for (int attempt = 0; attempt < 100 && state.get() != null; attempt++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(state.get()).isNull();
    }

    private static WeakReference<DatabaseState> stateOfClosedDatabase() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute(RESERVE, "TABLE INFORMATION_SCHEMA.JOBS");
            return new WeakReference<>(DatabaseState.of(db.database()));
        }
    }

    private static List<String> eligibleTables(TestConnection db) {
        Reservation reservation = DatabaseState.of(db.database()).reservation();
        return db.database().getMainSchema().getAllTablesAndViews(null).stream()
                .filter(reservation::isEligible)
                .map(Table::getName)
                .toList();
    }

    private TestConnection openObserved(String url) throws SQLException {
        TestConnection db = TestConnection.open(url);
        StateHolder.of(db.database()).biEngineState(new DatabaseState(db.database(), this::observe));
        return db;
    }

    private Accelerator observe(Database database, Reservation first) {
        events.add("open " + (first.sizeBytes() >> 30));
        return new Accelerator() {
            @Override
            public void start(boolean reopened) {}

            @Override
            public void reservationChanged(Reservation reservation) {
                events.add("change " + (reservation.sizeBytes() >> 30));
            }

            @Override
            public void schemaChanged(Reservation reservation) {}

            @Override
            public void close() {
                events.add("close");
            }

            @Override
            public void warm(Table table) {}

            @Override
            public List<CachedColumn> cachedColumns() {
                return List.of();
            }

            @Override
            public LimitsMet limitsMet() {
                return new LimitsMet();
            }

            @Override
            public long derivedBytes() {
                return 0;
            }

            @Override
            public ViewContents views() {
                throw new UnsupportedOperationException();
            }
        };
    }
}
