package dev.biengine.sqltests.random;

import java.util.List;

/**
 * The operators and functions that give each family. {@code {FAMILY}} stands for an expression, {@code {FAMILY?}} for one
 * that is often a literal, {@code {condition}} for a condition and {@code {n}} for a small positive number.
 */
final class Templates {
    private static final String INTEGERS = """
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
            DATEDIFF(DAY, {DATE}, {DATE?})
            EXTRACT(HOUR FROM {ZONED})
            EXTRACT(TIMEZONE_HOUR FROM {ZONED})
            EXTRACT(DAY FROM {UTC} AT TIME ZONE 'America/New_York')
            ISO_WEEK({UTC})
            DATEDIFF(HOUR, {ZONED}, {UTC?})
            DATEDIFF(MONTH, {UTC}, {TIMESTAMP?})
            EXTRACT(MINUTE FROM {DURATION})
            CARDINALITY({ARRAY})
            ARRAY_GET({ARRAY} || 7, 1)
            OCTET_LENGTH({JSON})
            LOCATE('b', {STRING}, {n})
            BITAND({INTEGER}, {n})""";

    private static final String DECIMALS = """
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
            CAST({DECIMAL} AS NUMERIC(30, 1))
            CAST({DECIMAL} AS NUMERIC(38, 20))
            CAST(EXTRACT(EPOCH FROM {UTC}) AS NUMERIC(20, 3))
            CAST(CAST({DECIMAL} AS VARCHAR) AS NUMERIC(38, 4))""";

    private static final String STRINGS = """
            ({STRING} || {STRING?})
            CONCAT({STRING}, {INTEGER})
            UPPER({STRING})
            LOWER({STRING})
            TRIM({STRING})
            SUBSTRING({STRING}, {n}, {n})
            LEFT({STRING}, {n})
            REPLACE({STRING}, 'a', 'b')
            CAST({DECIMAL} AS VARCHAR)
            CAST({DATE} AS VARCHAR)
            CAST({ZONED} AS VARCHAR)
            CAST({UUID} AS VARCHAR)
            CAST({DURATION} AS VARCHAR)
            CAST(({JSON})."a" AS VARCHAR)
            FORMATDATETIME({UTC}, 'yyyy-MM-dd HH:mm')
            TO_CHAR({TIMESTAMP}, 'YYYY-MM')
            LPAD({STRING}, {n}, 'xy')
            RIGHT({STRING}, {n})
            CONCAT_WS('-', {STRING}, {STRING?})
            REGEXP_REPLACE({STRING}, '[a1]', 'x')
            REGEXP_SUBSTR({STRING}, '[a-z]+')
            RAWTOHEX({BINARY})""";

    private Templates() {}

    static List<String> of(Family family) {
        String lines = switch (family) {
            case INTEGER -> INTEGERS;
            case DECIMAL -> DECIMALS;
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
            case STRING -> STRINGS;
            case BOOLEAN -> """
                    ({condition})
                    (NOT {BOOLEAN})
                    (({condition}) IS NOT TRUE)
                    ({ZONED} = {UTC})
                    ({UTC} < {TIMESTAMP})
                    ({DURATION} > {INTERVAL?})
                    ARRAY_CONTAINS({ARRAY}, {INTEGER?})
                    REGEXP_LIKE({STRING}, '^a.?[0-9]')
                    ({STRING} ILIKE '%A%')
                    ({STRING} IS JSON)""";
            case DATE -> """
                    CAST({TIMESTAMP} AS DATE)
                    DATEADD(MONTH, {n}, {DATE})
                    ({DATE} - INTERVAL '{n}' DAY)
                    DATE_TRUNC(MONTH, {DATE})
                    CAST({ZONED} AS DATE)
                    CAST({UTC} AS DATE)
                    LAST_DAY({DATE})""";
            case TIMESTAMP -> """
                    CAST({DATE} AS TIMESTAMP)
                    DATEADD(HOUR, {n}, {TIMESTAMP})
                    ({TIMESTAMP} - INTERVAL '{n}' MINUTE)
                    DATE_TRUNC(DAY, {TIMESTAMP})
                    DATE_TRUNC(QUARTER, {TIMESTAMP})
                    CAST({ZONED} AS TIMESTAMP)
                    CAST({UTC} AS TIMESTAMP(0))
                    ({TIMESTAMP} + {DURATION})
                    CAST(CAST({TIMESTAMP} AS VARCHAR) AS TIMESTAMP)""";
            case TIME -> "DATEADD(MINUTE, {n}, {TIME})";
            case ENUM -> "CAST(CAST({ENUM} AS VARCHAR) AS " + DataType.LEVELS + ")";
            case BINARY -> "SUBSTRING({BINARY}, {n})";
            case INTERVAL -> "({INTERVAL} + {INTERVAL?})";
            case ZONED -> "DATEADD(HOUR, 35 * {n}, {ZONED})";
            case UTC -> """
                    ({ZONED} AT TIME ZONE 'UTC')
                    (DATE_TRUNC(DAY, {UTC} AT TIME ZONE 'Europe/Berlin') AT TIME ZONE 'UTC')
                    (DATE_TRUNC(HOUR, {ZONED}) AT TIME ZONE 'UTC')
                    (CAST({TIMESTAMP} AS TIMESTAMP WITH TIME ZONE) AT TIME ZONE 'UTC')
                    DATE_TRUNC(MONTH, {UTC})
                    DATEADD(MONTH, {n}, {UTC})
                    ({UTC} - {DURATION?})""";
            case DURATION -> """
                    ({UTC} - {ZONED?})
                    ({ZONED} - {UTC?})
                    ({TIMESTAMP} - {TIMESTAMP?})
                    ({DURATION} + {DURATION?})
                    ({DURATION} * {n})
                    (- {DURATION})
                    CAST({INTERVAL} AS INTERVAL DAY(9) TO SECOND)""";
            case JSON -> """
                    ({JSON})."a"
                    ({JSON})."b"
                    ({JSON})[{n}]
                    (({JSON})."b")[1]
                    JSON_OBJECT('a': {INTEGER}, 'b': {STRING})
                    JSON_ARRAY({JSON}, {STRING})""";
            case ARRAY -> """
                    ARRAY_SLICE({ARRAY}, 1, {n})
                    ({ARRAY} || {ARRAY?})
                    CAST(ARRAY[MOD({INTEGER}, 9), {n}] AS INT ARRAY)""";
            case UUID -> "CAST(CAST({UUID} AS VARCHAR) AS UUID)";
            case PADDED -> "CAST({STRING} AS CHAR(3))";
        };
        return lines.lines().toList();
    }
}
