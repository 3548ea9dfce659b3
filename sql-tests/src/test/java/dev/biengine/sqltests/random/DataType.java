package dev.biengine.sqltests.random;

import java.util.List;

/** A column type, with the values that are most likely to break something. */
record DataType(String sql, Family family, List<String> extremes) {
    static final String LEVELS = "ENUM('low', 'mid', 'high')";

    static final List<DataType> ALL = List.of(
            of("INT", Family.INTEGER, "2147483647", "-2147483648", "65536", "255"),
            of("BIGINT", Family.INTEGER, "9223372036854775807", "-9223372036854775808", "4294967296"),
            of("TINYINT", Family.INTEGER, "127", "-128"),
            of("SMALLINT", Family.INTEGER, "32767", "-32768"),
            of("NUMERIC(9, 2)", Family.DECIMAL, "9999999.99", "-9999999.99", "0.01"),
            of("NUMERIC(18, 4)", Family.DECIMAL, "99999999999999.9999", "-99999999999999.9999", "0.0005"),
            of("NUMERIC(12)", Family.DECIMAL, "999999999999", "-999999999999"),
            of(
                    "NUMERIC(38, 10)",
                    Family.DECIMAL,
                    "9999999999999999999999999999.9999999999",
                    "-922337203.6854775809",
                    "1E-10"),
            of("VARCHAR(12)", Family.STRING, "'zzzzzzzzzzzz'", "U&'\\+01F600'", "U&'\\FF5E'", "U&'\\00DF'", "'''_'"),
            of("VARCHAR", Family.STRING, "REPEAT('ab', 200)", "' a'", "'12'"),
            of("BOOLEAN", Family.BOOLEAN, "TRUE"),
            of("DATE", Family.DATE, "'0001-01-01'", "'9999-12-31'", "'1969-12-31'"),
            of(
                    "TIMESTAMP",
                    Family.TIMESTAMP,
                    "'0001-01-01 00:00:00'",
                    "'9999-12-31 23:59:59.999999'",
                    "'1969-12-31 23:59:59.5'"),
            of("TIMESTAMP(9)", Family.TIMESTAMP, "'2024-02-27 00:00:00.000000001'", "'2262-04-12 00:00:00'"),
            of(
                    "DOUBLE",
                    Family.FLOAT,
                    "'NaN'",
                    "'Infinity'",
                    "'-Infinity'",
                    "1.7976931348623157E308",
                    "4.9E-324",
                    "0.1",
                    "SQRT(2)"),
            of("REAL", Family.FLOAT, "'NaN'", "'Infinity'", "16777216", "0.1"),
            of("UUID", Family.UUID, "'ffffffff-ffff-ffff-ffff-ffffffffffff'"),
            of(LEVELS, Family.ENUM, "'high'"),
            of("VARBINARY(4)", Family.BINARY, "X''", "X'FFFFFFFF'"),
            of("INTERVAL MINUTE(9)", Family.INTERVAL, "INTERVAL '-999999' MINUTE"),
            of("TIMESTAMP WITH TIME ZONE", Family.ZONED, "'0001-01-01 00:00:00+18:00'"),
            of(
                    "TIMESTAMP(9) WITH TIME ZONE",
                    Family.ZONED,
                    "'2024-10-27 02:30:00.000000001+05:45'",
                    "'1900-01-01 00:00:00-00:19:32'"),
            of(
                    "TIMESTAMP(6) WITH TIME ZONE",
                    Family.UTC,
                    "'1969-12-31 23:59:59.999999Z'",
                    "'2024-10-27 00:30:00Z'",
                    "'9999-12-31 23:59:59Z'"),
            of(
                    "INTERVAL DAY(9) TO SECOND",
                    Family.DURATION,
                    "INTERVAL '-999999 23:59:59.999999' DAY TO SECOND",
                    "INTERVAL '0' SECOND"),
            of(
                    "NUMERIC(38, 20)",
                    Family.DECIMAL,
                    "999999999999999999.99999999999999999999",
                    "-0.09223372036854775809",
                    "1E-20"),
            of(
                    "JSON",
                    Family.JSON,
                    "JSON 'null'",
                    "JSON '{}'",
                    "JSON '[]'",
                    "JSON '{\"a\":1,\"a\":2}'",
                    "JSON '{\"a\":\"\\ud83d\\ude00\\n\"}'"),
            of("INT ARRAY", Family.ARRAY, "ARRAY[]", "ARRAY[NULL]", "ARRAY[-2147483648, 2147483647]"),
            of("TIME", Family.TIME, "'23:59:59'"),
            of("CHAR(3)", Family.PADDED, "''", "'zzz'"));

    private static DataType of(String sql, Family family, String... extremes) {
        return new DataType(sql, family, List.of(extremes));
    }
}
