package dev.biengine.shell.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.Run;
import dev.biengine.tools.Sql;
import dev.biengine.tools.StockH2;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.h2.api.DatabaseEventListener;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.tools.Server;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whenever a crash ends the load of a new table, the database then has all of that table, or nothing new. */
class LoadCrashTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void leavesNoDraft(boolean throughServer) throws Exception {
        Path file = Files.writeString(folder.resolve("a.csv"), "n\n1\n2\n");
        List<Path> crashes = new ArrayList<>();
        Server server = Server.createTcpServer("-tcpPort", "0", "-baseDir", folder.toString())
                .start();
        String embedded = "jdbc:h2:" + folder.resolve("shop");
        try (Connection keeper = DriverManager.getConnection(embedded, "sa", "")) {
            Sql.execute(keeper, "SET WRITE_DELAY 60000");
            Database database =
                    ((SessionLocal) keeper.unwrap(JdbcConnection.class).getSession()).getDatabase();
            database.setEventListener(new DatabaseEventListener() {
                @Override
                public void setProgress(int state, String name, long done, long all) {
                    crashes.add(keepWhatACrashWouldLeave(database, "crash" + crashes.size()));
                }
            });
            String url = throughServer ? "jdbc:h2:tcp://localhost:" + server.getPort() + "/shop" : embedded;
            Run.of("load", url, "t", file).succeeded();
            database.setEventListener(null);
            crashes.add(keepWhatACrashWouldLeave(database, "afterwards"));
        } finally {
            server.stop();
        }

        List<String> found = new ArrayList<>();
        for (Path crash : crashes) {
            found.add(contents(crash));
        }
        assertThat(found).containsOnly("", "T has 2 rows").endsWith("T has 2 rows");
    }

    private Path keepWhatACrashWouldLeave(Database database, String name) {
        database.getStore().getMvStore().commit();
        try {
            Files.copy(folder.resolve("shop.mv.db"), folder.resolve(name + ".mv.db"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return folder.resolve(name);
    }

    private static String contents(Path database) throws SQLException {
        try (Connection plain =
                        StockH2.connect("jdbc:h2:" + database + ";USER=sa;MAX_COMPACT_TIME=0", new Properties());
                ResultSet tables = plain.createStatement().executeQuery("""
                        SELECT COALESCE(LISTAGG(table_name || ' has ' || row_count_estimate || ' rows'), '')
                        FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = 'PUBLIC'""")) {
            tables.next();
            return tables.getString(1);
        }
    }
}
