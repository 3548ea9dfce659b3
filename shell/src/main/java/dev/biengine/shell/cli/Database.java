package dev.biengine.shell.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.h2.api.ErrorCode;
import org.h2.engine.Constants;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;

/**
 * A database as the command line names it.
 *
 * @param path its file without {@code .mv.db}; null if it was given as a URL
 */
public record Database(String url, @Nullable Path path) {
    public static final String DESCRIPTION = "The path of a database, or a jdbc:h2: URL.";
    public static final Database IN_MEMORY = new Database("jdbc:h2:mem:scratch", null);

    /** Something that opens connections. */
    public interface Connector {
        Connection connect(String url, Properties properties) throws SQLException;
    }

    public static Database named(String name) {
        if (name.startsWith("jdbc:h2:")) {
            return new Database(name, null);
        }
        Path path =
                Path.of(name.replaceFirst("\\.mv\\.db$", "")).toAbsolutePath().normalize();
        if (name.matches("(jdbc|mem|tcp|ssl):.*") || path.toString().contains(";")) {
            throw new UserError("A database is a path without semicolons, or a URL that starts with jdbc:h2:");
        }
        return new Database("jdbc:h2:file:" + path, path);
    }

    /** False for a URL, where H2's own rules apply. */
    public boolean isMissing() {
        return path != null && !Files.exists(Path.of(toString()));
    }

    public void requireExisting(String advice) {
        if (isMissing()) {
            throw new UserError("There is no database " + this + ". " + advice);
        }
    }

    /** Refuses what is likely a slip: H2 would create any folder, and a database beside any file. */
    public void requireCreatable() {
        if (path == null || !isMissing()) {
            return;
        }
        if (Files.isRegularFile(path)) {
            throw new UserError(path + " is not an H2 database, whose name would end in .mv.db");
        }
        if (path.getParent() == null || !Files.isDirectory(path.getParent())) {
            throw new UserError("There is no folder for the database " + this);
        }
    }

    public Connection connect(Login login, Connector connector) throws SQLException {
        try {
            return connector.connect(url, login.propertiesFor(url));
        } catch (SQLException e) {
            throw switch (e.getErrorCode()) {
                case ErrorCode.WRONG_USER_OR_PASSWORD ->
                    new UserError("Wrong user name or password. Give --user and --password; a database that was"
                            + " created without a user needs --user ''");
                case ErrorCode.DATABASE_ALREADY_OPEN_1 ->
                    new UserError("Another process has " + this
                            + " open. Stop it, or give the jdbc:h2:tcp: URL if it is a server");
                default -> new UserError("Cannot open " + this, e);
            };
        }
    }

    public static boolean isEmbedded(Connection connection) throws SQLException {
        return !connection.unwrap(JdbcConnection.class).getSession().isRemote();
    }

    /** Without a URL's settings, which may hold a password. */
    @Override
    public String toString() {
        return path == null ? url.replaceFirst(";.*", "") : path + Constants.SUFFIX_MV_FILE;
    }
}
