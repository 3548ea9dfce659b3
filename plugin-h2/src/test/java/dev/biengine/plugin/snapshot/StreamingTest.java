package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.h2.value.Value;
import org.h2.value.ValueVarchar;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each of the table's numbers takes 160 KB, and its manifest about 60 KB: the reservation holds half of two columns. */
class StreamingTest {
    private static final long LIMIT = 230_000;
    private static final int TEXT = 4;
    private static final int DOUBLE = 5;

    private final CachedDatabase database = new CachedDatabase("jdbc:h2:mem:streaming", 1000);
    private final ColumnCache cache = database.cache();
    private Client client;
    private WatchedTable table;
    private int allLeaves;

    @BeforeEach
    void createTable() throws SQLException {
        client = database.connect().run("""
                CREATE TABLE t AS SELECT X * 10000000 a, X * 20000000 b, X * 30000000 c, X * 40000000 d,
                    'text ' || X / 8 s, CAST(X AS DOUBLE) / CASE WHEN X > 19000 THEN 8 ELSE 1 END f
                FROM SYSTEM_RANGE(1, 20000)""");
        table = new WatchedTable(database, client, "T");
        allLeaves = table.cost(client);
        cache.resize(LIMIT);
    }

    @AfterEach
    void close() throws SQLException {
        assertThat(cache.usedBytes()).isLessThanOrEqualTo(LIMIT);
        database.close();
    }

    @Test
    void theSamePartStaysResidentAndTheRestIsStreamed() {
        table.check(client, 0, 1);
        int streamed = table.cost(client, 0, 1);

        assertThat(streamed).isBetween(allLeaves / 3, allLeaves * 3 / 4);
        for (int turn = 0; turn < 5; turn++) {
            assertThat(table.cost(client, 0, 1)).isEqualTo(streamed);
        }
        try (TableData data = table.load(client, 0, 1)) {
            assertThat(table.shortages()).isEmpty();
            CachedDatabase.rowsOf(data, 2);
            assertThat(table.shortages())
                    .containsExactly(
                            "Some rows of PUBLIC.T were streamed, since their columns do not fit in the reservation"
                                    + " of 230000 bytes");
        }
    }

    @Test
    void queriesThatTakeTurnsDoNotPushEachOtherOut() {
        IntStream.range(0, 4).forEach(turn -> table.cost(client, turn % 2 * 2, turn % 2 * 2 + 1));
        int first = table.cost(client, 0, 1);
        int second = table.cost(client, 2, 3);

        assertThat(Math.min(first, second)).isLessThan(allLeaves * 3 / 4);
        for (int turn = 0; turn < 3; turn++) {
            assertThat(table.cost(client, 0, 1)).isEqualTo(first);
            assertThat(table.cost(client, 2, 3)).isEqualTo(second);
        }
    }

    @Test
    void aScanThatDoesNotFitLeavesWhatIsUsedAgainAndAgain() {
        table.cost(client, 0);
        table.cost(client, 0);

        table.check(client, 1, 2, 3);

        assertThat(table.cost(client, 0)).isLessThan(allLeaves / 4);
    }

    @Test
    void aWriteToStreamedRowsCostsNoSecondReadingOfTheirSegments() throws SQLException {
        table.cost(client, 0, 1);
        int streamed = table.cost(client, 0, 1);

        client.run("UPDATE t SET a = NULL, b = -b WHERE _ROWID_ > 14000 AND MOD(_ROWID_, 1000) = 500");

        assertThat(table.cost(client, 0, 1)).isBetween(streamed, streamed + 12);
        table.check(client, 0, 1);
    }

    @Test
    void streamedRowsShareTheCodesAndTheScaleOfResidentOnes() throws SQLException {
        table.check(client, 0, 1, TEXT, DOUBLE);
        client.run("UPDATE t SET s = 'new', f = PI() WHERE _ROWID_ = 19999");
        table.check(client, 0, 1, TEXT, DOUBLE);
    }

    @Test
    void aDictionaryIsNotRenewedForEntriesThatAreOnlyStreamed() {
        int[] columns = {0, 1, 2, 3, TEXT};
        table.cost(client, columns);
        table.cost(client, columns);
        int streamed = table.cost(client, columns);

        cache.catchUp();

        assertThat(table.cost(client, columns)).isEqualTo(streamed);
    }

    @Test
    void aStreamOutlivesWritesAndItsReservation() throws SQLException {
        try (TableData running = table.load(client, 0, 1, TEXT)) {
            List<List<Value>> rows = CachedDatabase.rowsOf(running, 3);
            client.run("UPDATE t SET s = 'other', a = 0");
            table.cost(client, 0, TEXT);
            cache.resize(0);

            assertThat(CachedDatabase.rowsOf(running, 3)).isEqualTo(rows);
        }
        assertThat(cache.usedBytes()).isZero();
    }

    /** As after a load that filled the dictionary's index and was cancelled before that had grown. */
    @Test
    void aStreamNeedsNoRoomToGrowADictionary() {
        try (TableData running = table.load(client, 0, 1, TEXT)) {
            CachedDictionary dictionary =
                    (CachedDictionary) ((Codec.Coded) running.domain(2).codec()).dictionary();
            while (dictionary.size() < 4096 * 3 / 4) {
                dictionary.encode(new Object[] {ValueVarchar.get("" + dictionary.size())}, 1, new long[1], 0);
            }
            cache.resize(0);

            assertThat(CachedDatabase.rowsOf(running, 3)).hasSize(20000);
        }
    }

    @Test
    void aTableThatFillsTheReservationMakesRoomForTheNextOfItsStatement() throws SQLException {
        client.run("CREATE TABLE dimension AS SELECT 'name ' || X FROM SYSTEM_RANGE(1, 2000)");
        try (TableData facts = table.load(client, 0)) {
            assertThat(client.check("DIMENSION", 0)).isEqualTo(2000);
            assertThat(CachedDatabase.rowsOf(facts, 1)).hasSize(20000);
        }
    }
}
