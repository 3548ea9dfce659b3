package dev.biengine.parser.statement;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options of a materialized view.
 *
 * @param maxStaleness zero if the view is always current
 */
public record ViewOptions(boolean enableRefresh, Duration refreshInterval, Duration maxStaleness) {
    public static final ViewOptions DEFAULT = new ViewOptions(true, Duration.ofMinutes(30), Duration.ZERO);

    /** The options that a statement gives; null where it gives none. */
    public record Change(
            @Nullable Boolean enableRefresh,
            @Nullable Duration refreshInterval,
            @Nullable Duration maxStaleness) {}

    public ViewOptions with(Change change) {
        return new ViewOptions(
                Objects.requireNonNullElse(change.enableRefresh(), enableRefresh),
                Objects.requireNonNullElse(change.refreshInterval(), refreshInterval),
                Objects.requireNonNullElse(change.maxStaleness(), maxStaleness));
    }
}
