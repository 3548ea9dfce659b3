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
    /** Character strings of every collation. */
    TEXT,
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
}
