package dev.biengine.plugin.testing;

import dev.biengine.BiEngine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.h2.jdbcx.JdbcDataSource;

/** A program for {@link ForkedJvm}: connects, runs statements, and prints their rows or error codes. */
public final class Client {
    /** How it connects. */
    public enum Route {
        DRIVER_MANAGER,
        DRIVER,
        DATA_SOURCE,
        INSTALL_FIRST,
        INSTALL_TOO_LATE
    }

    private Client() {}

    /** Takes the route, the URL and the statements. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = connect(Route.valueOf(arguments[0]), arguments[1]);
                Statement statement = connection.createStatement()) {
            for (String sql : List.of(arguments).subList(2, arguments.length)) {
                try {
                    if (statement.execute(sql)) {
                        TestConnection.rows(statement.getResultSet()).forEach(System.out::println);
                    }
                } catch (SQLException e) {
                    System.out.println("error " + e.getErrorCode());
                }
            }
        }
    }

    private static Connection connect(Route route, String url) throws SQLException {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL(url);
        source.setUser("sa");
        source.setPassword("sa");
        String urlWithLogin = url + ";USER=sa;PASSWORD=sa";
        return switch (route) {
            case DRIVER_MANAGER -> DriverManager.getConnection(urlWithLogin);
            case DRIVER -> new dev.biengine.Driver().connect(urlWithLogin, new Properties());
            case DATA_SOURCE -> source.getConnection();
            case INSTALL_FIRST -> {
                System.out.println("installed " + BiEngine.install());
                yield source.getConnection();
            }
            case INSTALL_TOO_LATE -> {
                Connection connection = source.getConnection();
                System.out.println("installed " + (BiEngine.install() || BiEngine.install()));
                yield connection;
            }
        };
    }
}
