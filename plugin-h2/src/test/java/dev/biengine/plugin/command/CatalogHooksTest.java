package dev.biengine.plugin.command;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reservation's table stands in the way of nothing that plain H2 allows. */
class CatalogHooksTest {
    private static final String SIZE = "SELECT size FROM INFORMATION_SCHEMA.BI_CAPACITIES";

    @TempDir
    private Path folder;

    @Test
    void aDatabaseWithOnlyAReservationIsEmpty() throws Exception {
        try (TestConnection db = TestConnection.open(url())) {
            db.execute(RESERVE, "SET COLLATION ENGLISH STRENGTH PRIMARY", "CREATE DOMAIN datetime AS TIMESTAMP(3)");
            assertThat(db.error("TABLE missing")).startsWith("42104");
            db.execute("CREATE TABLE words(w VARCHAR) AS VALUES 'a', 'A'");
            assertThat(db.error("SET COLLATION OFF")).startsWith("90089").contains("WORDS");
        }
        String count = "SELECT COUNT(*) FROM words WHERE w = 'a'";
        assertThat(ForkedJvm.plainH2().run(Client.Route.DRIVER_MANAGER, url(), count))
                .containsExactly("2");
        try (TestConnection db = TestConnection.open(url())) {
            assertThat(db.rows(SIZE, "SET BI_ENGINE REQUIRED", count)).containsExactly("1073741824", "2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP USER sa", "EXECUTE IMMEDIATE 'DROP USER sa'"})
    void theFirstAdminCanBeDropped(String drop) throws SQLException {
        try (TestConnection db = TestConnection.open(url())) {
            db.execute(RESERVE, "CREATE USER ann PASSWORD 'ann' ADMIN", drop);
        }
        try (TestConnection ann = TestConnection.open(url(), "ann")) {
            assertThat(ann.rows(SIZE, "SELECT user_name FROM INFORMATION_SCHEMA.USERS"))
                    .containsExactly("1073741824", "ANN");
        }
    }

    @Test
    void aFormerAdminCannotChangeTheTable() throws SQLException {
        try (TestConnection db = TestConnection.open(url())) {
            db.execute(RESERVE, "CREATE USER ann PASSWORD 'ann' ADMIN", "ALTER USER sa ADMIN FALSE");
            assertThat(db.error("DELETE FROM BI_ENGINE.CAPACITY_CHANGES")).startsWith("90096");
        }
    }

    private String url() {
        return "jdbc:h2:" + folder.resolve("shop");
    }
}
