package dev.biengine.shell.serve;

import dev.biengine.plugin.internals.EngineAccess;
import dev.biengine.shell.cli.UserError;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.h2.engine.ConnectionInfo;
import org.h2.engine.Constants;
import org.h2.engine.Database;
import org.h2.engine.Mode;
import org.h2.mode.DefaultNullOrdering;
import org.h2.server.pg.PgServer;

/**
 * H2's PostgreSQL server, but for the databases that are open in another mode. H2 would fail such a login too, but only
 * after it has changed the mode, and so the answers, for all other sessions.
 */
final class PostgresServer extends PgServer {
    private final Path folder;
    private final PrintWriter err;

    PostgresServer(Path folder, PrintWriter err) {
        this.folder = folder;
        this.err = err;
    }

    /** Whether a PostgreSQL login would leave the database as it is. Only opening in that mode adds the catalog. */
    static boolean canServe(Database database) {
        return database.getMode().getEnum() == Mode.ModeEnum.PostgreSQL
                && database.getDefaultNullOrdering() == DefaultNullOrdering.HIGH
                && database.findSchema(database.sysIdentifier(Constants.SCHEMA_PG_CATALOG)) != null;
    }

    @Override
    public String checkKeyAndGetDatabaseName(String name) {
        ConnectionInfo login = new ConnectionInfo(Constants.START_URL + name, null, null, null);
        login.setBaseDir(folder.toString());
        Database open = EngineAccess.openDatabase(login.getName());
        if (open != null && !canServe(open)) {
            String refusal = "Refused a PostgreSQL client: " + open.getName()
                    + " is not open in PostgreSQL mode. Serve it by name, with --postgres";
            // H2 tells the client nothing about a login that fails.
            err.println(refusal);
            throw new UserError(refusal);
        }
        return name;
    }
}
