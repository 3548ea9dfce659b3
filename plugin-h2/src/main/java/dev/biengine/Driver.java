package dev.biengine;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * H2's driver with BI Engine installed, for the same {@code jdbc:h2:} URLs. Loading the class installs BI Engine, and
 * {@code DriverManager} loads it as a service.
 *
 * <p>While active, it does not register itself: {@code DriverManager} would try a refused login a second time. Nor does
 * it extend H2's driver: without H2 it would fail to load, which ends the discovery of all other drivers.
 */
public final class Driver implements java.sql.Driver {
    static {
        if (BiEngine.install(false)) {
            org.h2.Driver.load();
        } else if (Boolean.getBoolean(BiEngine.STRICT)) {
            takeThePlaceOfH2();
        }
    }

    /** DriverManager swallows what a driver throws as it is loaded, so the failure has to wait for a connection. */
    private static void takeThePlaceOfH2() {
        try {
            org.h2.Driver.unload();
            DriverManager.registerDriver(new Driver());
        } catch (SQLException | NoClassDefFoundError e) {
            LoggerFactory.getLogger(Driver.class).debug("There is no H2 whose connections could be refused", e);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        // Fails in strict mode. After an SQLException, DriverManager would go on to H2's driver.
        BiEngine.install();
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
