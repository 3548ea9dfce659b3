package dev.biengine.shell.serve;

import dev.biengine.BiEngine;
import dev.biengine.plugin.login.SocketLogins;
import dev.biengine.shell.cli.Database;
import dev.biengine.shell.cli.Login;
import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.engine.SysProperties;
import org.h2.jdbc.JdbcConnection;
import org.h2.server.pg.PgServer;
import org.h2.tools.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs H2's own servers with BI Engine installed, until the process is stopped. */
@Command(
        name = "serve",
        description = "Start H2's TCP server, PostgreSQL server and console, for this machine only.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Serve implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_535;
    private static final String ANY_NAME = "NAME";

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DATABASE",
            arity = "0..1",
            description = "A database to keep open. Its folder is served (default: the current folder).")
    private @Nullable String name;

    @Option(names = "--postgres", description = "Open DATABASE in H2's PostgreSQL mode, which such clients need.")
    private boolean postgres;

    @Option(names = "--tcp-port", paramLabel = "PORT", description = "For H2's driver (default: 9092; 0: any).")
    private int tcpPort = Constants.DEFAULT_TCP_PORT;

    @Option(names = "--pg-port", paramLabel = "PORT", description = "For PostgreSQL's clients (default: 5435).")
    private int pgPort = PgServer.DEFAULT_PORT;

    @Option(names = "--web-port", paramLabel = "PORT", description = "For the console (default: 8082).")
    private int webPort = Constants.DEFAULT_HTTP_PORT;

    @Mixin
    private Login login;

    private final List<Server> servers = new ArrayList<>();

    private interface Factory {
        Server create(String... arguments) throws SQLException;
    }

    @Override
    public Integer call() throws SQLException, InterruptedException {
        bindToLoopback();
        if (!BiEngine.install()) {
            throw new UserError(BiEngine.problem().orElseThrow());
        }
        String secret = guardLogins();
        if (name == null) {
            if (postgres) {
                throw new ParameterException(spec.commandLine(), "--postgres needs a DATABASE");
            }
            serve(Path.of(ANY_NAME).toAbsolutePath(), true, secret);
            return 0;
        }
        Database database = Database.named(name);
        database.requireExisting("The commands 'load' and 'sql --create' make one");
        // H2 closes a database with its last connection, and the cache would go with it.
        try (Connection keeper = database.connect(login, this::connect)) {
            if (!(keeper.unwrap(JdbcConnection.class).getSession() instanceof SessionLocal session)
                    || !session.getDatabase().isPersistent()) {
                throw new UserError("Only a database in a file can be served");
            }
            serve(Path.of(session.getDatabase().getName()), PostgresServer.canServe(session.getDatabase()), secret);
        }
        return 0;
    }

    private Connection connect(String url, Properties properties) throws SQLException {
        if (postgres) {
            properties.putAll(Map.of("MODE", "PostgreSQL", "DEFAULT_NULL_ORDERING", "HIGH"));
        }
        return DriverManager.getConnection(url, properties);
    }

    /** Left alone, H2 listens on every interface, and turns strangers away only after it has accepted them. */
    private static void bindToLoopback() {
        String loopback = InetAddress.getLoopbackAddress().getHostAddress();
        System.setProperty("h2.bindAddress", loopback);
        if (!loopback.equals(SysProperties.BIND_ADDRESS)) {
            throw new UserError("H2 was loaded before it could be bound to loopback. Start Java without -javaagent");
        }
    }

    private static String guardLogins() {
        try {
            return SocketLogins.guard();
        } catch (IOException | IllegalAccessException | LinkageError e) {
            throw new UserError("H2's logins cannot be guarded, so nothing is served: " + e.getMessage());
        }
    }

    private void serve(Path database, boolean speaksPostgres, String secret) throws SQLException, InterruptedException {
        Path folder = Objects.requireNonNull(database.getParent());
        try {
            String tcp = start(Server::createTcpServer, "tcp", tcpPort, folder);
            PostgresServer guarded =
                    new PostgresServer(folder, spec.commandLine().getErr());
            String pg = start(arguments -> new Server(guarded, arguments), "pg", pgPort, folder)
                            .replace("pg:", "postgresql:")
                    + "/"
                    + (speaksPostgres
                            ? database.getFileName()
                            : ANY_NAME + " (for " + database.getFileName() + " itself, add --postgres)");
            String web = start(Server::createWebServer, "web", webPort, folder);
            spec.commandLine().getOut().printf("""
                    Serving the databases in %1$s to this machine only. Ctrl+C stops.
                      JDBC        jdbc:h2:%3$s/%2$s
                      PostgreSQL  %4$s
                      Console     %5$s
                      Password    %6$s (for this run, in place of an empty one)
                    """, folder, database.getFileName(), tcp, pg, web, secret);
            Thread.currentThread().join();
        } finally {
            servers.forEach(Server::stop);
        }
    }

    /** Returns its URL. */
    private String start(Factory factory, String kind, int port, Path folder) throws SQLException {
        String option = "--" + kind + "-port";
        if (port < 0 || port > HIGHEST_PORT) {
            throw new UserError(option + " must be from 0 to " + HIGHEST_PORT);
        }
        // With no properties file, a console's saved settings cannot let others in.
        Server server = factory.create(
                "-" + kind + "Port", Integer.toString(port), "-baseDir", folder.toString(), "-properties", "null");
        try {
            servers.add(server.start());
        } catch (SQLException e) {
            throw new UserError("Cannot listen on port " + port + ". Choose another with " + option, e);
        }
        return server.getURL();
    }
}
