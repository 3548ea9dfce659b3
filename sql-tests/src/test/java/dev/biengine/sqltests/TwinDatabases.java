package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Reuse;
import dev.biengine.tools.Sql;
import dev.biengine.tools.StockH2;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Two empty in-memory databases to be kept in step: one in stock H2, and one with the plugin and a reservation. */
public final class TwinDatabases implements AutoCloseable {
    private static final String ADMIN = "SA";
    private static final AtomicInteger NAMES = new AtomicInteger();

    private final String url;
    private final Map<String, Client> plainClients = new LinkedHashMap<>();
    private final Map<String, Client> acceleratedClients = new LinkedHashMap<>();
    private final String settings;
    private final Sizes sizes;
    private Instant lastRead = Instant.EPOCH;
    /** Reads JOBS, so that doing so does not disturb a session under test. Opened with the first such session. */
    private @Nullable Connection observer;

    /** {@code settings} are for the URL, such as {@code MODE=PostgreSQL}; empty for none. */
    public TwinDatabases(String settings, Sizes sizes) {
        this.url = "jdbc:h2:mem:twin" + NAMES.incrementAndGet();
        this.settings = settings.isEmpty() ? "" : ";" + settings;
        this.sizes = sizes;
    }

    /** Who connects: sessions of different names have connections of their own. */
    public record Login(String session, String user, String password) {
        public static final Login MAIN = admin("main");

        public static Login admin(String session) {
            return new Login(session, ADMIN, "");
        }
    }

    public Client plain(Login login) throws SQLException {
        if (!plainClients.containsKey(login.session())) {
            Connection connection = StockH2.connect(url(login), credentials(login));
            if (plainClients.isEmpty()) {
                // H2's reuse of results can be stale, and this side must be right.
                Sql.execute(connection, "SET OPTIMIZE_REUSE_RESULTS 0");
            }
            plainClients.put(login.session(), new Client(connection));
        }
        return plainClients.get(login.session());
    }

    /** A session in ALWAYS mode. */
    public Client accelerated(Login login) throws SQLException {
        if (observer == null) {
            observer = DriverManager.getConnection(url(Login.MAIN), credentials(Login.MAIN));
            reserve();
            Sql.execute(observer, "SET BI_ENGINE OFF");
        }
        if (!acceleratedClients.containsKey(login.session())) {
            Connection connection = DriverManager.getConnection(url(login), credentials(login));
            Sql.execute(connection, "SET BI_ENGINE ALWAYS");
            Sql.execute(connection, "SET BI_QUERY_CACHE FALSE");
            acceleratedClients.put(login.session(), new Client(connection));
        }
        return acceleratedClients.get(login.session());
    }

    /** Makes the reservation, which the first accelerated session does too. */
    public void reserve() throws SQLException {
        sizes.apply();
        Sql.execute(
                Objects.requireNonNull(observer), "ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 1)");
    }

    /** Runs a statement in the main session of both. */
    public void execute(String sql) throws SQLException {
        Sql.execute(plain(Login.MAIN).connection(), sql);
        Sql.execute(accelerated(Login.MAIN).connection(), sql);
    }

    /** Checks that the accelerator answers a query whole, with plain H2's rows in any order. */
    public void assertAccelerated(String sql) throws SQLException {
        assertAccelerated(sql, sql);
    }

    /** The same, for a query that plain H2 can run only in another form. */
    public void assertAccelerated(String sql, String equivalent) throws SQLException {
        Outcome expected = plain(Login.MAIN).run(equivalent);
        Outcome actual = accelerated(Login.MAIN).run(sql);
        assertThat(expected).isInstanceOf(Outcome.Rows.class);
        assertThat(expected.difference(actual, Tolerance.EXACT, () -> Optional.of(RowOrder.ANY)))
                .isEmpty();
        assertThat(acceleration(sql)).contains(new Acceleration(Acceleration.FULL_QUERY, List.of()));
    }

    /** What JOBS says of the latest statement with this text. */
    public Optional<Acceleration> acceleration(String sql) throws SQLException {
        return Jobs.find(Objects.requireNonNull(observer), sql);
    }

    /** What JOBS says of each text that was run since the last call. Much cheaper than asking after each statement. */
    public Map<String, Acceleration> newAccelerations() throws SQLException {
        Instant start = lastRead;
        lastRead = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return Jobs.since(Objects.requireNonNull(observer), start);
    }

    /** What the latest execution of a text built on. */
    public Reuse reuse(String sql) throws SQLException {
        return Reuse.of(Objects.requireNonNull(observer), sql);
    }

    /** Most settings are commands that only an admin may run. */
    private String url(Login login) {
        return login.user().equals(ADMIN) ? url + settings : url;
    }

    private static Properties credentials(Login login) {
        Properties credentials = new Properties();
        credentials.setProperty("user", login.user());
        credentials.setProperty("password", login.password());
        return credentials;
    }

    @Override
    public void close() throws SQLException {
        for (Client client : plainClients.values()) {
            client.close();
        }
        for (Client client : acceleratedClients.values()) {
            client.close();
        }
        if (observer != null) {
            observer.close();
        }
        Sizes.DEFAULT.apply();
    }
}
