package dev.biengine.plugin.job;

/** BigQuery's codes for why something was not accelerated. */
public enum ReasonCode {
    NO_RESERVATION,
    INSUFFICIENT_RESERVATION,
    UNSUPPORTED_SQL_TEXT,
    INPUT_TOO_LARGE,
    TABLE_EXCLUDED,
    OTHER_REASON
}
