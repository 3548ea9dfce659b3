package dev.biengine.sqltests.random;

import java.util.List;

/**
 * The operators and functions that give each family. {@code {FAMILY}} stands for an expression, {@code {FAMILY?}} for one
 * that is often a literal, {@code {condition}} for a condition and {@code {n}} for a small positive number.
 */
final class Templates {
    private Templates() {}

    static List<String> of(Family family) {
        String lines = switch (family) {
            case INTEGER -> """
                    ({INTEGER} + {INTEGER?})
                    ({INTEGER} - {INTEGER?})
                    ({INTEGER} * {INTEGER?})
                    ({INTEGER} / NULLIF({INTEGER?}, 0))
                    ({INTEGER} / {n})
                    MOD({INTEGER}, {n})
                    (- {INTEGER})
                    ABS({INTEGER})
                    ROUND({INTEGER}, -{n})
                    TRUNC({INTEGER}, -1)
                    SIGN({DECIMAL})
                    CAST({INTEGER} AS BIGINT)
                    CAST({DECIMAL} AS BIGINT)
                    CAST({FLOAT} AS INT)
                    CAST({BOOLEAN} AS INT)
                    CHAR_LENGTH({STRING})
                    POSITION('a', {STRING})
                    EXTRACT(YEAR FROM {DATE})
                    EXTRACT(MONTH FROM {TIMESTAMP})
                    EXTRACT(HOUR FROM {TIMESTAMP})
                    ISO_DAY_OF_WEEK({DATE})
                    DATEDIFF(DAY, {DATE}, {DATE?})""";
            case DECIMAL -> """
                    ({DECIMAL} + {DECIMAL?})
                    ({INTEGER?} - {DECIMAL})
                    ({DECIMAL} * {DECIMAL?})
                    ({DECIMAL} * {INTEGER?})
                    ({DECIMAL} / NULLIF({DECIMAL?}, 0))
                    ({DECIMAL} / {n})
                    MOD({DECIMAL}, {n})
                    (- {DECIMAL})
                    ABS({DECIMAL})
                    ROUND({DECIMAL}, 1)
                    ROUND({DECIMAL}, -{n})
                    TRUNC({DECIMAL}, 1)
                    FLOOR({DECIMAL})
                    CEILING({DECIMAL})
                    CAST({INTEGER} AS NUMERIC(22, {n}))
                    CAST({DECIMAL} AS NUMERIC(30, 1))""";
            case FLOAT -> """
                    ({FLOAT} + {FLOAT?})
                    ({FLOAT} * {FLOAT?})
                    ({FLOAT} - {n})
                    ({FLOAT} / NULLIF({FLOAT?}, 0))
                    (- {FLOAT})
                    ABS({FLOAT})
                    FLOOR({FLOAT})
                    CEILING({FLOAT})
                    ROUND({FLOAT}, 1)
                    TRUNC({FLOAT})
                    CAST({INTEGER} AS DOUBLE)
                    CAST({DECIMAL} AS DOUBLE)
                    SQRT(ABS({FLOAT}))""";
            case STRING -> """
                    ({STRING} || {STRING?})
                    CONCAT({STRING}, {INTEGER})
                    UPPER({STRING})
                    LOWER({STRING})
                    TRIM({STRING})
                    SUBSTRING({STRING}, {n}, {n})
                    LEFT({STRING}, {n})
                    REPLACE({STRING}, 'a', 'b')
                    CAST({DECIMAL} AS VARCHAR)
                    CAST({DATE} AS VARCHAR)""";
            case BOOLEAN -> """
                    ({condition})
                    (NOT {BOOLEAN})
                    (({condition}) IS NOT TRUE)""";
            case DATE -> """
                    CAST({TIMESTAMP} AS DATE)
                    DATEADD(MONTH, {n}, {DATE})
                    ({DATE} - INTERVAL '{n}' DAY)
                    DATE_TRUNC(MONTH, {DATE})""";
            case TIMESTAMP -> """
                    CAST({DATE} AS TIMESTAMP)
                    DATEADD(HOUR, {n}, {TIMESTAMP})
                    ({TIMESTAMP} - INTERVAL '{n}' MINUTE)
                    DATE_TRUNC(DAY, {TIMESTAMP})
                    DATE_TRUNC(QUARTER, {TIMESTAMP})""";
            case TIME -> "DATEADD(MINUTE, {n}, {TIME})";
            case ENUM -> "CAST(CAST({ENUM} AS VARCHAR) AS " + DataType.LEVELS + ")";
            case BINARY -> "SUBSTRING({BINARY}, {n})";
            case INTERVAL -> "({INTERVAL} + {INTERVAL?})";
            case ZONED -> "DATEADD(HOUR, 35 * {n}, {ZONED})";
            case UUID -> "CAST(CAST({UUID} AS VARCHAR) AS UUID)";
            case PADDED -> "CAST({STRING} AS CHAR(3))";
        };
        return lines.lines().toList();
    }
}
