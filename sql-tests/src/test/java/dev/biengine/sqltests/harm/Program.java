package dev.biengine.sqltests.harm;

import java.io.Serializable;

/**
 * What a user's application does through JDBC, in a {@link Jvm} of its own. It may use only the JDK, H2 and
 * {@code jdbc-tools}, and tells what it sees through {@link Outcome#tell}.
 */
interface Program extends Serializable {
    /** Whatever this throws is a failure. Its JVM ends when it returns, whichever threads are still running. */
    void run(Host host) throws Exception;
}
