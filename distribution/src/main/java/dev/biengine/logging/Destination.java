package dev.biengine.logging;

import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One of the application's loggers. Thread-safe. */
interface Destination {
    boolean isEnabled(Level level);

    void log(Level level, String message, @Nullable Throwable cause);
}
