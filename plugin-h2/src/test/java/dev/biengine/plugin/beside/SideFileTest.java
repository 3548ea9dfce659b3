package dev.biengine.plugin.beside;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.SmallDisk;
import dev.biengine.plugin.testing.TestConnection;
import java.io.DataInput;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import org.h2.tools.ChangeFileEncryption;
import org.h2.tools.DeleteDbFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SideFileTest {
    private static final String TEXT = "a private text";

    @TempDir
    private Path folder;

    private String url;
    private Path store;
    private Path file;

    @BeforeEach
    void createDatabase() throws SQLException {
        url = SmallDisk.url(folder.resolve("shop"));
        store = folder.resolve("shop.mv.db");
        file = folder.resolve("shop.bi-notes.trace.db");
        run(url, "CREATE TABLE t(n INT)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO t VALUES 1", "SHUTDOWN COMPACT", "SHUTDOWN IMMEDIATELY"})
    void staysWithItsDatabase(String later) throws Exception {
        write();
        run(url, later);
        run(url, later);

        assertThat(read()).contains(TEXT);
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain(TEXT);
    }

    @Test
    void aNewDatabaseOfThatNameDoesNotGetIt() throws Exception {
        write();
        Files.delete(store);

        assertGone();
    }

    @Test
    void aRestoredDumpWithTheSameAdminDoesNotGetIt() throws Exception {
        String admin;
        try (TestConnection db = TestConnection.open(url)) {
            admin = db.database().getUser("SA").getCreateSQL();
        }
        write();
        Files.delete(store);
        run(url, admin.replace("CREATE USER IF NOT EXISTS", "ALTER USER").replaceAll("SALT(.*) ADMIN", "SET SALT$1"));
        writeManyChunks(url);

        assertGone();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBackupOrACopyThatWentItsOwnWayDoesNotGetIt(boolean wentOn) throws Exception {
        Path copy = Files.copy(store, folder.resolve("copy.mv.db"));
        if (wentOn) {
            writeManyChunks("jdbc:h2:" + folder.resolve("copy"));
        }
        run(url, "INSERT INTO t VALUES 1");
        write();
        Files.copy(copy, store, REPLACE_EXISTING);

        assertGone();
    }

    @Test
    void needsTheDatabasesPassword() throws Exception {
        write();
        ChangeFileEncryption.execute(folder.toString(), "shop", "AES", null, "one".toCharArray(), true);
        try (TestConnection db = openEncrypted("one")) {
            assertThat(notes(db).read(DataInput::readUTF)).isEmpty();
            assertThat(file).doesNotExist();
            notes(db).write(out -> out.writeUTF(TEXT));
        }
        try (TestConnection db = openEncrypted("one")) {
            assertThat(notes(db).read(DataInput::readUTF)).contains(TEXT);
        }
        ChangeFileEncryption.execute(folder.toString(), "shop", "AES", "one".toCharArray(), "two".toCharArray(), true);
        try (TestConnection db = openEncrypted("two")) {
            assertThat(notes(db).read(DataInput::readUTF)).isEmpty();
        }
    }

    @Test
    void h2DeletesItWithTheDatabase() throws Exception {
        write();
        DeleteDbFiles.execute(folder.toString(), "shop", true);

        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10, 4096, 4100, 4140})
    void aFileThatIsCutOrChangedIsDeleted(int place) throws Exception {
        write();
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), place));
        assertGone();

        write();
        byte[] bytes = Files.readAllBytes(file);
        bytes[Math.max(place, 10)] ^= 1;
        Files.write(file, bytes);
        assertGone();
    }

    @Test
    void aFailedWriteLeavesTheOldContentsAndNoDraft() throws Exception {
        write();
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(new SideFile(db.database(), "notes", Long.MAX_VALUE).write(out -> out.writeUTF("new")))
                    .isFalse();
            db.execute("CHECKPOINT");
            SmallDisk.fill(folder);
            assertThat(notes(db).write(out -> out.writeUTF("new"))).isFalse();
            SmallDisk.makeRoom(folder);
            assertThat(folder).isDirectoryNotContaining("glob:**.temp.db");
        }
        assertThat(read()).contains(TEXT);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void hasTheDatabasesPermissions() throws Exception {
        Files.setPosixFilePermissions(store, PosixFilePermissions.fromString("rw-r-----"));
        write();

        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(Files.getPosixFilePermissions(store));
    }

    @Test
    void aReadOnlyDatabaseOnlyReadsIt() throws Exception {
        write();
        try (TestConnection db = TestConnection.open(url + ";ACCESS_MODE_DATA=r")) {
            assertThat(notes(db).write(out -> out.writeUTF("new"))).isFalse();
            notes(db).delete();
            assertThat(notes(db).read(DataInput::readUTF)).contains(TEXT);
        }
    }

    @Test
    void aDatabaseInMemoryHasNone() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            assertThat(notes(db).write(out -> out.writeUTF(TEXT))).isFalse();
            assertThat(notes(db).exists()).isFalse();
        }
    }

    private void write() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(notes(db).write(out -> out.writeUTF(TEXT))).isTrue();
        }
    }

    private Optional<String> read() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            return notes(db).read(DataInput::readUTF);
        }
    }

    private void assertGone() throws SQLException {
        assertThat(read()).isEmpty();
        assertThat(file).doesNotExist();
    }

    private TestConnection openEncrypted(String password) throws SQLException {
        return new TestConnection(url, DriverManager.getConnection(url + ";CIPHER=AES", "sa", password + " sa"));
    }

    private static SideFile notes(TestConnection db) {
        return new SideFile(db.database(), "notes");
    }

    private static void writeManyChunks(String url) throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            for (int table = 0; table < 30; table++) {
                db.execute("CREATE TABLE t" + table + "(n INT)", "CHECKPOINT");
            }
        }
    }

    private static void run(String url, String statement) throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(statement);
        }
    }
}
