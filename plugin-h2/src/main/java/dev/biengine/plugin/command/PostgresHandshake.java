package dev.biengine.plugin.command;

import org.h2.engine.SessionLocal;
import org.h2.util.NetworkConnectionInfo;

/** What the PostgreSQL JDBC driver sends as it connects and H2 refuses, so that the driver would give up. */
final class PostgresHandshake {
    private PostgresHandshake() {}

    /** It asks for floats that lose no digit, which is how H2 prints them anyway. */
    static boolean needsNothingDone(SessionLocal session, String sql) {
        NetworkConnectionInfo client = session.getNetworkConnectionInfo();
        return client != null && client.getServer().startsWith("pg://") && sql.matches("SET extra_float_digits = [23]");
    }
}
