package dev.biengine.plugin.beside;

import dev.biengine.plugin.internals.StoreAccess;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Objects;
import org.h2.engine.Database;
import org.h2.engine.User;
import org.h2.security.SHA256;

/**
 * The key of the files beside a database, which only somebody who can read the database has. They are encrypted even if
 * it is not, because H2's ChangeFileEncryption leaves them behind: once the database is encrypted, so is their key.
 */
final class FileKey {
    private FileKey() {}

    /** Changes with the file's password, and with the oldest admin's definition, which has a random salt. */
    static byte[] of(Database database) {
        String admin = database.getAllUsersAndRoles().stream()
                .filter(owner -> owner instanceof User user && user.isAdmin())
                .min(Comparator.comparingInt(owner -> owner.getId()))
                .map(owner -> owner.getCreateSQL())
                .orElse("");
        return SHA256.getHashWithSalt(
                admin.getBytes(StandardCharsets.UTF_8),
                Objects.requireNonNullElse(StoreAccess.filePasswordHash(database), new byte[0]));
    }
}
