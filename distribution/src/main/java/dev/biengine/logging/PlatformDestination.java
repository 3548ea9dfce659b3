package dev.biengine.logging;

import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** The JDK's logger, which prints even where an application has not set up logging. */
record PlatformDestination(System.Logger logger) implements Destination {
    @Override
    public boolean isEnabled(Level level) {
        return logger.isLoggable(translate(level));
    }

    @Override
    public void log(Level level, String message, @Nullable Throwable cause) {
        logger.log(translate(level), message, cause);
    }

    /** By default it would print INFO too. */
    private static System.Logger.Level translate(Level level) {
        return switch (level) {
            case ERROR -> System.Logger.Level.ERROR;
            case WARN -> System.Logger.Level.WARNING;
            case INFO, DEBUG -> System.Logger.Level.DEBUG;
            case TRACE -> System.Logger.Level.TRACE;
        };
    }
}
