package dev.biengine.plugin.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.h2.mvstore.db.MVTable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RebuildWatchTest {
    private static final String FILL = "INSERT INTO t SELECT X FROM SYSTEM_RANGE(1, 100)";
    private static final String WRITE = "UPDATE t SET n = n + 1";

    @AutoClose
    private TestConnection db;

    private RebuildWatch watch;
    private long seconds;

    @BeforeEach
    void watchTable() throws SQLException {
        db = TestConnection.open();
        db.execute("CREATE TABLE t(n INT)", FILL);
        watch = new RebuildWatch(table());
    }

    @Test
    void ordinaryWritesAndAnotherTablesTruncationAreNoRebuild() throws SQLException {
        assertThat(isDueAfter(1, FILL, WRITE)).isFalse();
        assertThat(isDueAfter(1)).isFalse();
        assertThat(watch.isDue(table(), true, 0)).isFalse();
        assertThat(isDueAfter(1)).isFalse();
    }

    @Test
    void aReloadBetweenTwoLooksIsDueOnceItIsQuiet() throws SQLException {
        db.execute("TRUNCATE TABLE t", FILL);

        assertThat(watch.isDue(table(), true, 0)).isFalse();
        assertThat(isDueAfter(1)).isTrue();
        assertThat(isDueAfter(1)).isFalse();
    }

    @Test
    void anEmptiedTableMayWaitLongForItsRows() throws SQLException {
        assertThat(isDueAfter(1, "DELETE FROM t")).isFalse();
        assertThat(isDueAfter(7200)).isFalse();
        assertThat(isDueAfter(1, FILL)).isFalse();
        assertThat(isDueAfter(1)).isTrue();
    }

    @Test
    void aReloadWithoutAPauseIsDueInTheEndAndIsOverWhenTheTableStopsGrowing() throws SQLException {
        assertThat(isDueAfter(1, "DROP TABLE t", "CREATE TABLE t(n INT)", FILL)).isFalse();
        assertThat(isDueAfter(20, FILL)).isFalse();
        assertThat(isDueAfter(20, FILL)).isTrue();

        assertThat(isDueAfter(700, WRITE)).isFalse();
        assertThat(isDueAfter(1)).isFalse();
    }

    private boolean isDueAfter(long waitSeconds, String... statements) throws SQLException {
        db.execute(statements);
        seconds += waitSeconds;
        return watch.isDue(table(), false, TimeUnit.SECONDS.toNanos(seconds));
    }

    private MVTable table() {
        return new TableName("PUBLIC", "T").find(db.database());
    }
}
