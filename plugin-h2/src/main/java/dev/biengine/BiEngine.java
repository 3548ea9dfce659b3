package dev.biengine;

import dev.biengine.plugin.internals.Installer;
import java.util.Optional;

/** Adds BI Engine to the H2 on the class path. */
public final class BiEngine {
    private static boolean attempted;
    private static Optional<String> problem = Optional.empty();

    private BiEngine() {}

    /**
     * Installs BI Engine for every H2 database in this JVM. Call it before the first one is opened; further calls do
     * nothing. If BI Engine cannot be installed, H2 keeps working without it and one warning says what to do.
     *
     * @return whether BI Engine is active
     */
    public static synchronized boolean install() {
        if (!attempted) {
            attempted = true;
            problem = Installer.install().map(cause -> "BI Engine is not active: " + cause);
            // The JDK's logger prints even when the application has not set up logging.
            problem.ifPresent(
                    message -> System.getLogger(BiEngine.class.getName()).log(System.Logger.Level.WARNING, message));
        }
        return problem.isEmpty();
    }

    /** The warning that {@link #install} gave, if it has failed. */
    public static synchronized Optional<String> problem() {
        return problem;
    }
}
