package dev.biengine.accelerator.memory;

/**
 * That a statement met a limit.
 *
 * @param message names the limit and perhaps a table, and holds no data
 */
public record Shortage(Limit limit, Effect effect, String message) {
    /** What the statement did about it. */
    public enum Effect {
        /** It waited, or used fewer threads or more passes. */
        SLOWED,
        /** It loaded again what had been evicted. */
        RELOADED,
        /** It read rows from the host as it scanned them. */
        STREAMED,
        /** It stopped. */
        REFUSED
    }
}
