package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.InsufficientReservationException;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.h2.table.Table;
import org.h2.value.Value;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of the table's columns takes 80 KB, and its manifest about 30 KB. */
class ReservationLimitTest {
    private static final long TWO_COLUMNS = 215_000;

    private final CachedDatabase database = new CachedDatabase("jdbc:h2:mem:limit", 1000);
    private final ColumnCache cache = database.cache();
    private Client client;
    private WatchedTable table;

    @BeforeEach
    void createTable() throws SQLException {
        String columns = String.join(
                ", ", IntStream.range(0, 8).mapToObj(i -> "X * 10000000 c" + i).toList());
        client = database.connect().run("CREATE TABLE t AS SELECT " + columns + " FROM SYSTEM_RANGE(1, 10000)");
        table = new WatchedTable(database, client, "T");
        cache.resize(TWO_COLUMNS);
    }

    @AfterEach
    void close() throws SQLException {
        assertThat(cache.usedBytes()).isLessThanOrEqualTo(cache.limitBytes());
        database.close();
    }

    @Test
    void aScanDoesNotEvictWhatIsUsedAgainAndAgain() {
        table.cost(client, 0);
        table.cost(client, 0);
        for (int column = 1; column < 8; column++) {
            assertThat(table.cost(client, column)).isPositive();
            assertThat(cache.usedBytes()).isLessThanOrEqualTo(TWO_COLUMNS);
        }
        assertThat(table.cost(client, 0)).isZero();
    }

    @Test
    void columnsThatTakeTurnsKeepSomeOfTheirHits() {
        long hits = IntStream.range(0, 30)
                .filter(turn -> table.cost(client, turn % 3) == 0)
                .count();
        assertThat(hits).isGreaterThanOrEqualTo(8);
    }

    @Test
    void whatIsNoLongerUsedGivesWay() {
        IntStream.range(0, 5).forEach(turn -> table.cost(client, 0, 1));
        IntStream.range(0, 12).forEach(turn -> table.cost(client, 2 + turn % 2));
        assertThat(table.cost(client, 2, 3)).isZero();
    }

    @Test
    void aRunningQueryKeepsItsData() {
        cache.resize(2 * TWO_COLUMNS);
        try (TableData running = table.load(client, 0)) {
            List<List<Value>> rows = CachedDatabase.rowsOf(running, 1);
            IntStream.range(0, 6).forEach(turn -> table.cost(client, 1, 2, 3, 4, 5));
            cache.resize(0);
            assertThat(CachedDatabase.rowsOf(running, 1)).isEqualTo(rows);
            assertThat(running.slices()).allMatch(slice -> slice.stream() == null);
        }
        assertThat(cache.usedBytes()).isZero();
        cache.resize(TWO_COLUMNS);
        assertThat(table.cost(client, 2)).isPositive();
    }

    @Test
    void closingWaitsForNoQueryAndTakesNothingFromOne() {
        cache.resize(2 * TWO_COLUMNS);
        try (TableData running = table.load(client, 0)) {
            cache.close();
            assertThat(cache.usedBytes()).isEqualTo(running.bytes());
            assertThat(CachedDatabase.rowsOf(running, 1)).hasSize(10000);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDictionaryThatDoesNotFitIsTriedOnce(boolean cold) throws SQLException {
        client.run("CREATE TABLE notes AS SELECT X, REPEAT('.', 40) || X FROM SYSTEM_RANGE(1, 10000)");
        WatchedTable notes = new WatchedTable(database, client, "NOTES");
        if (!cold) {
            notes.cost(client, 0);
        }
        assertThatThrownBy(() -> notes.load(client, 0, 1))
                .isInstanceOf(InsufficientReservationException.class)
                .hasMessage("The dictionaries and the manifest that the query needs of PUBLIC.NOTES do not fit in the"
                        + " reservation of 215000 bytes");
        notes.cost(client, 0);
        client.run("DELETE FROM notes WHERE _ROWID_ = 1");

        assertThatThrownBy(() -> notes.load(client, 0, 1)).isInstanceOf(InsufficientReservationException.class);
        assertThat(notes.takeLeavesRead()).isLessThanOrEqualTo(1);
        assertThat(notes.cost(client, 0)).isZero();
        cache.resize(5 * TWO_COLUMNS);
        assertThat(notes.cost(client, 0, 1)).isPositive();
    }

    @Test
    void aFullReservationStillTakesARefreshOfEverySegment() throws SQLException {
        table.cost(client, 0, 1);
        client.run("DELETE FROM t WHERE MOD(_ROWID_, 1000) = 500");
        try (TableData data = table.load(client, 0, 1)) {
            assertThat(CachedDatabase.rowsOf(data, 2)).hasSize(9990);
        }
    }

    @Test
    void statisticsOutliveEvictionAndPruneTheLoad() {
        int allLeaves = table.cost(client, 0);
        table.cost(client, 1, 2);
        table.cost(client, 3, 4);
        SegmentPruner lastRow = (column, values) -> column != 0 || values.max() >= 10000L * 10000000;
        try (TableData data = table.load(client, lastRow, Cancellation.NEVER, 0, 5)) {
            assertThat(data.slices()).hasSize(1);
            assertThat(data.domain(0).min()).isGreaterThan(8000L * 10000000);
            assertThat(table.takeLeavesRead()).isBetween(1, allLeaves / 8);
        }
    }

    @Test
    void tablesThatFailAPredicateAreFreed() {
        assertThat(database.snapshots().residentShare(client.table("T"), new int[] {0}))
                .isZero();
        client.check("T", 0);
        assertThat(database.snapshots().residentShare(client.table("T"), new int[] {0}))
                .isOne();
        assertThat(database.snapshots().residentShare(client.table("T"), new int[] {0, 1}))
                .isZero();
        database.snapshots().retainOnly(kept -> !kept.getName().equals("T"));
        assertThat(cache.usedBytes()).isZero();
    }

    @Test
    void aReservationLargerThanTheMachineIsCapped() {
        cache.resize(1L << 60);
        assertThat(cache.limitBytes()).isBetween(TWO_COLUMNS, 1L << 50);

        Reservation capped = new Reservation(MemoryGovernor.shared(), Reclaimer.NONE);
        capped.resize(1L << 60);
        assertThatThrownBy(() -> capped.allocate(1L << 55)).isInstanceOf(ReservationFullException.class);
        assertThat(capped.limitMet()).isEqualTo(Limit.MACHINE);
    }

    @Test
    void aScanThatFailsToReportItselfHoldsNothing() {
        TableSnapshots failing = new TableSnapshots(cache, (used, columns) -> {
            if (!columns.isEmpty()) {
                throw new IllegalStateException();
            }
        });
        Table stored = client.table("T");
        assertThatThrownBy(() -> client.during(
                        "TABLE t",
                        () -> client.load(
                                failing.open(client.session(), List.of(stored), true)
                                        .get(stored),
                                0)))
                .isInstanceOf(IllegalStateException.class);
        cache.resize(0);
        assertThat(cache.usedBytes()).isZero();
    }
}
