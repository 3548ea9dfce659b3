package dev.biengine.plugin.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.testing.Patience;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.h2.api.DatabaseEventListener;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A query gets the old rows or the new ones, never none, if another session replaces its table after it has started. */
class ReplacedWhileReadTest {
    @AutoClose
    private TestConnection db;

    @BeforeEach
    void fill() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE t(v INT) AS VALUES 1",
                "CREATE VIEW inner_view AS TABLE t",
                "CREATE VIEW outer_view AS TABLE inner_view",
                TestConnection.RESERVE,
                "SET BI_QUERY_CACHE FALSE");
    }

    @ParameterizedTest
    @CsvSource({"OFF, t", "OFF, outer_view", "ALWAYS, t", "ALWAYS, outer_view"})
    void justAfterTheStatementHasStarted(String mode, String source) throws SQLException {
        String sql = "SELECT SUM(v) FROM " + source;
        db.execute("SET BI_ENGINE " + mode);
        try (PreparedStatement query = db.jdbc().prepareStatement(sql)) {
            assertThat(TestConnection.rows(query.executeQuery())).containsExactly("1");
            AtomicBoolean replaced = new AtomicBoolean();
            db.database().setEventListener(new DatabaseEventListener() {
                @Override
                public void setProgress(int state, String name, long done, long all) {
                    if (state == STATE_STATEMENT_START && replaced.compareAndSet(false, true)) {
                        CompletableFuture.runAsync(() -> replace()).join();
                    }
                }
            });
            assertThat(TestConnection.rows(query.executeQuery()))
                    .singleElement()
                    .isIn("1", "2");
            assertThat(replaced).isTrue();
        }
        assertThat(db.lastJob(sql, "bi_engine_statistics")).doesNotContain("Internal error");
    }

    @Test
    void aStatementThatIsParsedDuringTheSwapFindsTheTable() throws SQLException {
        db.execute("SET LOCK_TIMEOUT 60000");
        Thread reader = Thread.currentThread();
        CompletableFuture<Boolean> nameless = new CompletableFuture<>();
        try (TestConnection other = db.connectAs("sa")) {
            // It parses within its own swap, and must not wait for that.
            other.execute("SET LOCK_TIMEOUT 0");
            CompletableFuture<Void> swap = CompletableFuture.runAsync(() -> DatabaseState.of(db.database())
                    .swaps()
                    .run(() -> {
                        assertThatCode(() -> {
                                    other.execute("ALTER TABLE t RENAME TO aside");
                                    nameless.complete(true);
                                    Patience.await(reader::getState, Thread.State.TIMED_WAITING);
                                    other.execute("ALTER TABLE aside RENAME TO t");
                                })
                                .doesNotThrowAnyException();
                    }));
            nameless.join();
            assertThat(db.rows("SELECT SUM(v) FROM t")).containsExactly("1");
            swap.join();
        }
    }

    private void replace() {
        try (TestConnection other = db.connectAs("sa")) {
            other.execute("CREATE OR REPLACE TABLE t(v INT) AS VALUES 2");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
