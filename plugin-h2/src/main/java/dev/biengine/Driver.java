package dev.biengine;

import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * H2's driver with BI Engine installed, for the same {@code jdbc:h2:} URLs. Loading the class installs BI Engine, and
 * {@code DriverManager} loads it as a service.
 *
 * <p>It does not register itself: {@code DriverManager} would try a refused login a second time. Nor does it extend H2's
 * driver: without H2 it would fail to load, which ends the discovery of all other drivers.
 */
public final class Driver implements java.sql.Driver {
    static {
        if (BiEngine.install()) {
            org.h2.Driver.load();
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return org.h2.Driver.load().connect(url, properties);
    }

    @Override
    public boolean acceptsURL(String url) throws SQLException {
        return org.h2.Driver.load().acceptsURL(url);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return org.h2.Driver.load().getPropertyInfo(url, properties);
    }

    @Override
    public int getMajorVersion() {
        return org.h2.Driver.load().getMajorVersion();
    }

    @Override
    public int getMinorVersion() {
        return org.h2.Driver.load().getMinorVersion();
    }

    @Override
    public boolean jdbcCompliant() {
        return org.h2.Driver.load().jdbcCompliant();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("H2 does not log through java.util.logging");
    }
}
