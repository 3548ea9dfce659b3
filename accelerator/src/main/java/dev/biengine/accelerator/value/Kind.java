package dev.biengine.accelerator.value;

/** The families of SQL types that kernels tell apart. */
public enum Kind {
    BOOLEAN,
    /** TINYINT to BIGINT. */
    INTEGER,
    /** An exact number whose scale is part of its value: 1.5 and 1.50 are equal, yet print differently. */
    DECIMAL,
    /** An exact number with no trailing zeros. */
    DECFLOAT,
    REAL,
    DOUBLE,
    DATE,
    TIME,
    TIMESTAMP,
    ZONED_TIME,
    ZONED_TIMESTAMP,
    /** An interval of years and months. */
    MONTHS,
    /** An interval of days and time. */
    DURATION,
    /** Character strings of every collation. */
    TEXT,
    BINARY,
    UUID,
    /** Normalized, and in UTF-8. */
    JSON,
    /** An array or a row. */
    LIST,
    /** Known only to the host. */
    OTHER;

    public boolean isExactNumber() {
        return this == INTEGER || this == DECIMAL || this == DECFLOAT;
    }

    public boolean isFloatingPoint() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isDateOrTimestamp() {
        return this == DATE || this == TIMESTAMP;
    }

    public boolean isZoned() {
        return this == ZONED_TIME || this == ZONED_TIMESTAMP;
    }

    public boolean isInterval() {
        return this == MONTHS || this == DURATION;
    }

    /** Whether its values are strings of bytes, of any length. */
    public boolean isBytes() {
        return this == TEXT || this == BINARY || this == UUID || this == JSON;
    }
}
