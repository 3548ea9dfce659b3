package dev.biengine.plugin.monitor;

import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The place of one database's metrics in the platform's MBean server. Thread-safe. */
final class Registration implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Registration.class);

    private @Nullable ObjectName name;
    private boolean closed;

    /** Does nothing after {@link #close}. {@code database} is H2's name for it: a path or {@code mem:name}, no settings. */
    void register(String database, ReservationMXBean metrics) {
        try {
            // The first call takes long, and closing must not wait for it.
            register(ManagementFactory.getPlatformMBeanServer(), database, metrics);
        } catch (JMException | SecurityException e) {
            LOG.warn("BI Engine's metrics are not available over JMX", e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (name != null) {
                ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
            }
        } catch (JMException e) {
            LOG.debug("Somebody else has unregistered {}", name, e);
        }
    }

    private synchronized void register(MBeanServer server, String database, ReservationMXBean metrics)
            throws JMException {
        String base = "dev.biengine:type=Reservation,database=" + ObjectName.quote(database);
        for (int instance = 1; name == null && !closed; instance++) {
            try {
                name = server.registerMBean(
                                metrics, new ObjectName(instance == 1 ? base : base + ",instance=" + instance))
                        .getObjectName();
            } catch (InstanceAlreadyExistsException e) {
                LOG.trace("Another database has the name {}", database, e);
            }
        }
    }
}
