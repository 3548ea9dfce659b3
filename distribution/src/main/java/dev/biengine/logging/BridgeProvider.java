package dev.biengine.logging;

import org.slf4j.ILoggerFactory;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** The provider of the private SLF4J. It inherits markers and a diagnostic context that do nothing. */
public final class BridgeProvider extends NOP_FallbackServiceProvider {
    @Override
    public ILoggerFactory getLoggerFactory() {
        return BridgeLogger::new;
    }
}
