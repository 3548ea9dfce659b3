package dev.biengine.plugin.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Patience;
import dev.biengine.plugin.testing.TestConnection;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.h2.api.DatabaseEventListener;
import org.h2.command.CommandInterface;
import org.h2.jdbc.JdbcConnection;
import org.h2.result.ResultInterface;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement works on the old table or on the new one, whenever another session replaces it. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReplacedWhileUsedTest {
    private static final String REPLACE =
            "CREATE OR REPLACE TABLE t(id INT PRIMARY KEY, v INT) AS VALUES (1, 2), (2, 2)";

    @AutoClose
    private TestConnection db;

    @AutoClose
    private TestConnection other;

    @AutoClose("shutdown")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void fill() throws SQLException {
        db = TestConnection.open(TestConnection.memoryUrl() + ";LOCK_TIMEOUT=60000");
        other = db.connectAs("sa");
        db.execute(
                "CREATE TABLE t(id INT PRIMARY KEY, v INT) AS VALUES (1, 1), (2, 1)",
                "CREATE TABLE unrelated(v INT) AS VALUES 1, 1",
                "CREATE VIEW inner_view AS TABLE t",
                "CREATE VIEW outer_view AS TABLE inner_view",
                TestConnection.RESERVE,
                "SET BI_QUERY_CACHE FALSE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OFF    | SELECT SUM(v) FROM t
            OFF    | SELECT SUM(v) FROM outer_view
            OFF    | SELECT SUM(v) FROM (SELECT (SELECT MAX(v) FROM t) v FROM unrelated)
            OFF    | SELECT DISTINCT SUM((SELECT MAX(v) FROM t)) OVER () FROM unrelated
            OFF    | SELECT SUM(v) FROM t; SELECT SUM(v) FROM t
            OFF    | SELECT COUNT(*) FROM (SELECT v FROM t FOR UPDATE)
            OFF    | CALL (SELECT SUM(v) FROM t)
            ALWAYS | SELECT SUM(v) FROM t
            ALWAYS | SELECT SUM(v) FROM outer_view
            """)
    void aQueryThatHasStartedReadsTheOldRows(String mode, String sql) throws Exception {
        db.execute("SET BI_ENGINE " + mode);

        assertThat(replacingOnceItHasStarted(() -> db.rows(sql))).containsExactly("2");

        assertThat(db.lastJob(sql, "bi_engine_statistics")).doesNotContain("Internal error");
        assertThat(db.rows("SELECT SUM(v) FROM outer_view")).containsExactly("4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t VALUES (3, 1), (4, 1)",
                "UPDATE t SET v = 7",
                "DELETE FROM t",
                "MERGE INTO t KEY (id) VALUES (2, 7), (3, 7)",
                "INSERT INTO unrelated SELECT v FROM t",
                "TRUNCATE TABLE t"
            })
    void aWriteThatHasStartedEndsBeforeTheSwap(String sql) throws Exception {
        try (PreparedStatement write = db.jdbc().prepareStatement(sql)) {
            int changed = replacingOnceItHasStarted(write::executeUpdate);
            assertThat(changed).isEqualTo(2);
        }
        assertThat(db.rows("TABLE t")).containsExactly("1|2", "2|2");
    }

    @Test
    void aCopyThatHasStartedGetsTheOldRows() throws Exception {
        replacingOnceItHasStarted(() -> db.rows("CREATE TABLE copy AS TABLE t"));

        assertThat(db.rows("TABLE copy")).containsExactly("1|1", "2|1");
    }

    @Test
    void theSwapDoesNotWaitForStatementsOnOtherTables() throws Exception {
        onceItHasStarted(() -> threads.submit(() -> other.rows(REPLACE)).get());

        assertThat(db.rows("SELECT SUM(v) FROM unrelated", "SELECT SUM(v) FROM t"))
                .containsExactly("2", "4");
    }

    @Test
    void aLongQueryHoldsUpTheSwapButNoOtherQuery() throws Exception {
        List<Future<?>> replacement = new ArrayList<>();
        List<String> meanwhile = new ArrayList<>();
        try (TestConnection third = db.connectAs("sa")) {
            other.execute("SET LOCK_TIMEOUT 1");
            onceItHasStarted(() -> {
                replacement.add(replaceUntilItWaits());
                return meanwhile.addAll(
                        threads.submit(() -> third.rows("SELECT SUM(v) FROM t")).get());
            });
            db.rows("TABLE t");
        }
        replacement.get(0).get();

        assertThat(meanwhile).containsExactly("2");
        assertThat(db.rows("SELECT SUM(v) FROM t")).containsExactly("4");
    }

    @Test
    void aTransactionThatHasWrittenGoesOnAndTheNextWriterGetsTheNewTable() throws Exception {
        db.execute("BEGIN", "UPDATE t SET v = 5");
        Future<?> replacement = replaceUntilItWaits();
        try (TestConnection third = db.connectAs("sa")) {
            Future<?> next = untilItWaits(() -> third.rows("UPDATE t SET v = v + 10"));

            assertThat(db.rows("INSERT INTO t VALUES (3, 5)", "SELECT SUM(v) FROM t", "COMMIT"))
                    .containsExactly("15");
            replacement.get();
            next.get();
        }
        assertThat(db.rows("SELECT SUM(v) FROM t")).singleElement().isIn("4", "24");
    }

    @Test
    void aTransactionThatStaysOpenMakesTheSwapTimeOut() throws SQLException {
        db.execute("BEGIN", "UPDATE t SET v = 5");
        other.execute("SET LOCK_TIMEOUT 10");

        assertThat(other.error(REPLACE)).startsWith("50200");

        assertThat(db.rows(
                        "COMMIT",
                        "SELECT SUM(v) FROM t",
                        "SELECT COUNT(*) FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'PUBLIC'"))
                .containsExactly("10", "4");
    }

    @Test
    void aLazyResultIsReadToItsEnd() throws Exception {
        db.execute("SET BI_ENGINE OFF", "SET LAZY_QUERY_EXECUTION TRUE");
        Future<?> replacement;
        try (PreparedStatement query = db.jdbc().prepareStatement("SELECT b.v FROM t a JOIN t b ON a.id = b.id");
                ResultSet rows = query.executeQuery()) {
            replacement = replaceUntilItWaits();
            assertThat(TestConnection.rows(rows)).containsExactly("1", "1");
        }
        replacement.get();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TABLE unrelated; TABLE t",
                "SET @a = 1; TABLE t; TABLE t",
                "CREATE TABLE more(v INT); TABLE t",
                "CREATE TABLE more(v INT); TABLE t; TABLE t",
                "RUNSCRIPT FROM '%s'"
            })
    void aLazyResultThatH2DiscardsHoldsUpNoSwap(String sql, @TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("script.sql"), "TABLE t;");
        db.execute("SET BI_ENGINE OFF", "SET LAZY_QUERY_EXECUTION TRUE", sql.formatted(script));

        assertThat(other.rows("SET LOCK_TIMEOUT 10", REPLACE, "SELECT SUM(v) FROM t"))
                .containsExactly("4");
    }

    @Test
    void theLazyResultOfTheFirstOfSeveralStatementsIsReadToItsEnd() throws Exception {
        db.execute("SET BI_ENGINE OFF", "SET LAZY_QUERY_EXECUTION TRUE");
        other.execute("SET LOCK_TIMEOUT 10");
        try (PreparedStatement query = db.jdbc().prepareStatement("SELECT v FROM t; TABLE unrelated");
                ResultSet rows = query.executeQuery()) {
            assertThat(other.error(REPLACE)).startsWith("50200");
            assertThat(TestConnection.rows(rows)).containsExactly("1", "1");
        }
    }

    /** H2's servers close a lazy result as this does, and never stop its command. */
    @Test
    void aSessionKeepsNoLazyResultThatWasClosed() throws Exception {
        db.execute("SET BI_ENGINE OFF", "SET LAZY_QUERY_EXECUTION TRUE");
        List<WeakReference<ResultInterface>> results = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            try (CommandInterface query =
                            ((JdbcConnection) db.jdbc()).getSession().prepareCommand("TABLE t -- " + i);
                    ResultInterface result = query.executeQuery(0, 1, false)) {
                assertThat(result.isLazy()).isTrue();
                results.add(new WeakReference<>(result));
            }
        }

        System.gc();

        assertThat(results.subList(0, 50)).allMatch(result -> result.refersTo(null));
    }

    @Test
    void aQueryThatHasStartedOnASynonymOfAViewReadsTheOldRows() throws Exception {
        db.execute("SET BI_ENGINE OFF", "CREATE SYNONYM alias FOR outer_view");

        assertThat(replacingOnceItHasStarted(() -> db.rows("SELECT SUM(v) FROM alias")))
                .containsExactly("2");
    }

    @Test
    void aRefusalLeavesAViewThatTheUserCannotCompileAsItWas() throws SQLException {
        db.execute(
                "CREATE USER ann PASSWORD 'ann'",
                "CREATE SCHEMA s AUTHORIZATION ann",
                "CREATE TABLE s.hers(v INT) AS VALUES 5",
                "CREATE VIEW report AS SELECT SUM(hers.v * t.v) total FROM s.hers, t");
        try (TestConnection ann = TestConnection.open(db.url().replaceAll(";.*", ""), "ann")) {
            String refusal = ann.error("CREATE OR REPLACE TABLE s.hers(v INT) AS VALUES 7");

            assertThat(db.rows("TABLE report")).containsExactly("10");
            assertThat(refusal).startsWith("90107").contains("REPORT", "Not enough rights");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SNAPSHOT", "SERIALIZABLE"})
    void aSnapshotFromDuringTheBuildDoesNotShowAnEmptyTable(String level) throws Exception {
        db.execute("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL " + level);
        db.jdbc().setAutoCommit(false);
        MidStatement.define(
                other, () -> threads.submit(() -> db.rows("TABLE unrelated")).get());

        other.execute("CREATE OR REPLACE TABLE t AS SELECT id, MID_STATEMENT(2) v FROM t");

        assertThat(db.rows("SELECT SUM(v) FROM t")).containsExactly("4");
        other.execute("UPDATE t SET v = 3");
        assertThat(db.rows("SELECT SUM(v) FROM t")).containsExactly("4");
    }

    @Test
    void noStatementFailsBetweenManySwaps() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        List<Future<?>> users = new ArrayList<>();
        for (String sql : List.of(
                "SELECT COUNT(v) FROM outer_view",
                "SELECT COUNT(*) FROM t a JOIN t b USING (id) WHERE a.id < 3",
                "BEGIN DECLARE n DEFAULT (SELECT COUNT(v) FROM t); SELECT n; END",
                "SELECT COUNT(*) FROM INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'T'",
                "SELECT COUNT(*) FROM FINAL TABLE (UPDATE t SET v = v + 1)")) {
            users.add(threads.submit(() -> {
                try (TestConnection user = db.connectAs("sa");
                        PreparedStatement prepared = user.jdbc().prepareStatement(sql)) {
                    for (int i = 0; !done.get(); i++) {
                        assertThat(TestConnection.rows(prepared.executeQuery()))
                                .as(sql)
                                .containsExactly("2");
                        assertThat(user.rows(sql + " -- " + i)).as(sql).containsExactly("2");
                    }
                }
                return null;
            }));
        }
        try {
            for (int swap = 0; swap < 100; swap++) {
                other.execute(REPLACE);
            }
        } finally {
            done.set(true);
        }
        for (Future<?> user : users) {
            user.get();
        }
    }

    private <T> T replacingOnceItHasStarted(Callable<T> statement) throws Exception {
        List<Future<?>> replacement = new ArrayList<>();
        onceItHasStarted(() -> replacement.add(replaceUntilItWaits()));
        T result = statement.call();
        replacement.get(0).get();
        return result;
    }

    /** For the next statement, which H2 has then compiled for the last time. */
    private void onceItHasStarted(Callable<?> interlude) {
        AtomicBoolean started = new AtomicBoolean();
        db.database().setEventListener(new DatabaseEventListener() {
            @Override
            public void setProgress(int state, String name, long done, long all) {
                if (state == STATE_STATEMENT_START && started.compareAndSet(false, true)) {
                    try {
                        interlude.call();
                    } catch (Exception e) {
                        throw new AssertionError(e);
                    }
                }
            }
        });
    }

    private Future<?> replaceUntilItWaits() throws Exception {
        return untilItWaits(() -> other.rows(REPLACE));
    }

    /** Or until it has ended. */
    private static Future<?> untilItWaits(Callable<?> statement) throws Exception {
        FutureTask<?> task = new FutureTask<>(statement);
        Thread thread = new Thread(task);
        thread.start();
        Patience.await(() -> task.isDone() || thread.getState() == Thread.State.TIMED_WAITING, true);
        return task;
    }
}
