package dev.biengine.tools;

import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/** The stock H2 jar in a class loader of its own, where the plugin cannot patch it. */
public final class StockH2 {
    private static final Driver DRIVER = load();

    private StockH2() {}

    public static Connection connect(String url, Properties credentials) throws SQLException {
        return DRIVER.connect(url, credentials);
    }

    private static Driver load() {
        try {
            URL jar = org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation();
            ClassLoader loader = new URLClassLoader("stock-h2", new URL[] {jar}, ClassLoader.getPlatformClassLoader());
            return (Driver) loader.loadClass("org.h2.Driver").getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot load H2", e);
        }
    }
}
