package dev.biengine;

import dev.biengine.plugin.internals.Installer;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Adds BI Engine to the H2 on the class path. */
public final class BiEngine {
    /** The system property, or Spring property, that makes it an error for BI Engine not to be active. */
    public static final String STRICT = "biengine.strict";

    private static boolean attempted;
    private static Optional<String> problem = Optional.empty();

    private BiEngine() {}

    /** As {@link #install(boolean)}, and strict if the system property {@value #STRICT} is true. */
    public static boolean install() {
        return install(Boolean.getBoolean(STRICT));
    }

    /**
     * Installs BI Engine for every H2 database in this JVM. Call it before the first one is opened; further calls only
     * give the same outcome. If BI Engine cannot be installed, H2 keeps working without it and one warning says what to
     * do.
     *
     * @return whether BI Engine is active
     * @throws IllegalStateException if it is not, and {@code strict} is true
     */
    public static synchronized boolean install(boolean strict) {
        if (!attempted) {
            attempted = true;
            problem = Installer.install().map(cause -> "BI Engine is not active: " + cause);
            problem.ifPresent(message -> LoggerFactory.getLogger(BiEngine.class).warn(message));
        }
        if (strict && problem.isPresent()) {
            throw new IllegalStateException(problem.get());
        }
        return problem.isEmpty();
    }

    /** The warning that {@link #install} gave, if it has failed. */
    public static synchronized Optional<String> problem() {
        return problem;
    }
}
