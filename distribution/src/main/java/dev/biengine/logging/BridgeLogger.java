package dev.biengine.logging;

import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Passes messages to the application's logger of the same name. Of the libraries inside the jar, only warnings pass. */
final class BridgeLogger extends LegacyAbstractLogger {
    private static final String LIBRARIES = "dev.biengine.shaded.";

    private final Level lowest;
    private volatile @Nullable Destination destination;

    BridgeLogger(String name) {
        this.name = name;
        lowest = name.startsWith(LIBRARIES) ? Level.WARN : Level.TRACE;
    }

    @Override
    public boolean isTraceEnabled() {
        return passes(Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return passes(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return passes(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return passes(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return passes(Level.ERROR);
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable cause) {
        destination().log(level, MessageFormatter.basicArrayFormat(pattern, arguments), cause);
    }

    private boolean passes(Level level) {
        return level.toInt() >= lowest.toInt() && destination().isEnabled(level);
    }

    /** Found late, so that loading a class of ours does not start the application's logging before it is set up. */
    private Destination destination() {
        Destination found = destination;
        if (found == null) {
            found = Slf4jDestination.named(name).orElseGet(() -> new PlatformDestination(System.getLogger(name)));
            destination = found;
        }
        return found;
    }
}
