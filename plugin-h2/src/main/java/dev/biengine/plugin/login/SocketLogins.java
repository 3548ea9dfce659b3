package dev.biengine.plugin.login;

import dev.biengine.plugin.internals.LoginAccess;
import java.io.IOException;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.h2.engine.ConnectionInfo;
import org.h2.engine.Constants;
import org.h2.engine.Database;
import org.h2.engine.User;
import org.h2.message.DbException;
import org.h2.security.SHA256;
import org.h2.util.JdbcUtils;
import org.h2.util.MathUtils;
import org.h2.util.NetworkConnectionInfo;

/**
 * Keeps admins from logging in over a socket with an empty password, to any database of this JVM: every user of the
 * machine can reach a socket, and an admin can run any code. A secret stands in for that password, and nothing stored
 * changes. The JVM's own connections, such as those of linked tables, are left alone.
 *
 * <p>All methods but {@link #guard} are called by H2's patched classes.
 */
public final class SocketLogins {
    private static final String SECRET = HexFormat.of().formatHex(MathUtils.secureRandomBytes(16));
    /** The console tells a session who its client is only after the login. */
    private static final ThreadLocal<NetworkConnectionInfo> CONSOLE_CLIENT = new ThreadLocal<>();

    private SocketLogins() {}

    /** Call it once, before any database is opened. Returns the secret. */
    public static String guard() throws IOException, IllegalAccessException {
        LoginAccess.installHooks();
        return SECRET;
    }

    /** The console's login. It would try any driver on the class path, for somebody who has given no password yet. */
    public static Connection getConnection(
            String driver, String url, String user, String password, NetworkConnectionInfo client, boolean mustExist)
            throws SQLException {
        if (!url.startsWith(Constants.START_URL)) {
            throw new SQLException("This console connects only to H2: give a URL that starts with jdbc:h2:", "08001");
        }
        CONSOLE_CLIENT.set(client);
        try {
            return JdbcUtils.getConnection(driver, url, user, password, client, mustExist);
        } finally {
            CONSOLE_CLIENT.remove();
        }
    }

    public static void arriving(ConnectionInfo login) {
        NetworkConnectionInfo client = CONSOLE_CLIENT.get();
        CONSOLE_CLIENT.remove();
        if (client != null) {
            login.setNetworkConnectionInfo(client);
        }
    }

    public static boolean validateUserPasswordHash(User user, byte[] hash, ConnectionInfo login) {
        NetworkConnectionInfo client = login.getNetworkConnectionInfo();
        if (client == null) {
            return LoginAccess.accepts(user, hash);
        }
        boolean admitted = admits(user, hash);
        if (admitted && client.getServer().startsWith("pg://")) {
            requireAllTables(user.getDatabase());
        }
        return admitted;
    }

    /** H2 makes the first to log in the admin of a database without users, which an empty file is. */
    public static void setMasterUser(Database database, User user, ConnectionInfo login) {
        if (login.getNetworkConnectionInfo() != null) {
            database.removeSession(null);
            throw DbException.get(ErrorCode.WRONG_USER_OR_PASSWORD);
        }
        database.setMasterUser(user);
    }

    private static boolean admits(User user, byte[] hash) {
        boolean isOwnPassword = LoginAccess.accepts(user, hash);
        if (!hasEmptyPassword(user)) {
            return isOwnPassword;
        }
        return MessageDigest.isEqual(hash, SHA256.getKeyPasswordHash(user.getName(), SECRET.toCharArray()))
                || (isOwnPassword && !user.isAdmin());
    }

    /**
     * H2's PostgreSQL server opens a database with lower-case names, and H2 then skips the tables of the schema PUBLIC.
     * All clients would find it empty, and what they created would vanish at the next opening.
     */
    private static void requireAllTables(Database database) {
        boolean justOpened = database.getSessionCount() == 0;
        if (justOpened
                && database.getStore().getMvStore().getMapNames().stream()
                        .anyMatch(map ->
                                map.startsWith("table.") && database.getStore().getTable(map) == null)) {
            database.removeSession(null);
            throw DbException.getUnsupportedException("A PostgreSQL client cannot open " + database.getName()
                    + ", which has upper-case names. Serve it by name, with --postgres");
        }
    }

    /** The hash is of the name that the user had when the password was set, so the usual first names count too. */
    private static boolean hasEmptyPassword(User user) {
        return LoginAccess.accepts(user, new byte[0])
                || Stream.of("SA", "")
                        .anyMatch(name -> LoginAccess.accepts(user, SHA256.getKeyPasswordHash(name, new char[0])));
    }
}
