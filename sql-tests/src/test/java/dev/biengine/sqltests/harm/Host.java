package dev.biengine.sqltests.harm;

import dev.biengine.sqltests.harm.Outcome.Fact;
import dev.biengine.tools.Sql;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * The main class of a {@link Jvm}, and what its program knows of where it runs.
 *
 * @param folder for the program's files
 */
record Host(Engine engine, Path folder) {
    static final String PROGRAM_FILE = "program";

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler(Host::fail);
        Host host = new Host(Engine.valueOf(arguments[0]), Path.of(arguments[1]));
        Thread watchdog = new Thread(() -> haltAfter(Long.parseLong(arguments[2])), "watchdog");
        watchdog.start();
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(host.folder.resolve(PROGRAM_FILE)))) {
            ((Program) in.readObject()).run(host);
        } catch (Exception e) {
            fail(Thread.currentThread(), e);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Sends one of the plugin's own statements, which stock H2 would refuse. */
    void configure(Connection connection, String sql) throws SQLException {
        if (engine == Engine.PLUGIN) {
            Sql.execute(connection, sql);
        }
    }

    void reserve(Connection connection, double sizeGb) throws SQLException {
        configure(connection, "ALTER BI_CAPACITY SET OPTIONS (size_gb = " + sizeGb + ")");
    }

    private static synchronized void fail(Thread thread, Throwable error) {
        Outcome.tell(Fact.FAILURE, thread.getName() + ": " + error);
        error.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    private static void haltAfter(long seconds) {
        try {
            Thread.sleep(seconds * 1000);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        Outcome.tell(Fact.FAILURE, "Still running after " + seconds + " s");
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            Throwable place = new Throwable(thread.getName());
            place.setStackTrace(frames);
            place.printStackTrace();
        });
        Runtime.getRuntime().halt(1);
    }
}
