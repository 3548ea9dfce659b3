package dev.biengine.plugin.reservation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.testing.ReleasedFile;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.h2.tools.Recover;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is stored, after H2's tools have made a script of it and a new database has run that. */
class RecoveryTest {
    private static final String[] STORED = {
        "TABLE INFORMATION_SCHEMA.BI_CAPACITY_CHANGES",
        "SELECT table_name FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS",
        "SELECT table_name, total_partitions FROM INFORMATION_SCHEMA.TABLE_STORAGE ORDER BY 1",
        "SELECT remarks FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'PUBLIC' ORDER BY table_name"
    };

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReleasedFileKeepsItsReservationViewsAndLayouts(boolean byRecover) throws Exception {
        List<String> stored;
        try (TestConnection db = TestConnection.open(ReleasedFile.copyTo(folder))) {
            stored = db.rows(STORED);
            assertThat(stored).contains("TOTALS", "SALES|4").anyMatch(row -> row.contains("|536870912|"));
            db.execute("SCRIPT TO '" + folder.resolve("shop.h2.sql") + "'");
        }
        if (byRecover) {
            Recover.execute(folder.toString(), "shop");
        }
        try (TestConnection db = restore("shop", "restored")) {
            assertThat(db.rows(STORED)).isEqualTo(stored);
            assertThat(db.rows(Report.ALWAYS, Report.QUERY, Report.MODE)).isEqualTo(Report.OUTPUT);
            db.execute("REFRESH MATERIALIZED VIEW totals", "ALTER BI_CAPACITY SET OPTIONS (size_gb = 2)");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NULL",
                "['public.sales']",
                "['public.a, b*', 'acme.public.[c]*', 'public.*, ', 'public.*']",
                "['north, south.*', 'public.sales', 'north, south.t*', 'acme.north, south.u*']"
            })
    void thePreferredTablesSurviveRecoverTwice(String tables) throws SQLException {
        List<CapacityChange> changes;
        try (TestConnection db = TestConnection.open("jdbc:h2:" + folder.resolve("shop"))) {
            db.execute(
                    Report.CREATE_TABLE,
                    "CREATE SCHEMA \"north, south\"",
                    "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1, preferred_tables = " + tables + ")");
            changes = changes(db);
        }
        for (String name : List.of("shop", "shop2")) {
            Recover.execute(folder.toString(), name);
            try (TestConnection db = restore(name, name + "2")) {
                assertThat(changes(db)).hasSize(1).isEqualTo(changes);
            }
        }
    }

    @Test
    void aRecoveredRowThatIsDamagedIsStillRefused() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute(TestConnection.RESERVE, "UPDATE BI_ENGINE.CAPACITY_CHANGES SET preferred_tables = '[sales]'");
            assertThat(db.error(TestConnection.RESERVE)).contains("90048", "PREFERRED_TABLES");
        }
    }

    private TestConnection restore(String from, String to) throws SQLException {
        TestConnection db = TestConnection.open("jdbc:h2:" + folder.resolve(to));
        db.execute("RUNSCRIPT FROM '" + folder.resolve(from + ".h2.sql") + "'");
        return db;
    }

    private static List<CapacityChange> changes(TestConnection db) {
        return DatabaseState.of(db.database()).capacity().changes();
    }
}
