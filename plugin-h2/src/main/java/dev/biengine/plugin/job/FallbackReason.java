package dev.biengine.plugin.job;

/**
 * Why H2 ran something. Build it once per compiled query, and report the same instance on each execution.
 *
 * @param message names the table or construct, and holds no data value or literal. A reader with no rights on a table
 *     is not shown the messages that contain its stored name.
 */
public record FallbackReason(ReasonCode code, String message) {
    public static final FallbackReason NO_RESERVATION = new FallbackReason(
            ReasonCode.NO_RESERVATION, "The database has no reservation; set size_gb with ALTER BI_CAPACITY");
    public static final FallbackReason NOT_STARTED =
            new FallbackReason(ReasonCode.OTHER_REASON, "The accelerator failed to start; H2's trace has the cause");
    public static final FallbackReason SESSION_OFF =
            new FallbackReason(ReasonCode.OTHER_REASON, "BI_ENGINE is OFF in this session");
}
