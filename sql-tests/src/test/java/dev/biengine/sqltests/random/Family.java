package dev.biengine.sqltests.random;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;

/** Types whose values can be compared with each other. */
enum Family {
    INTEGER,
    DECIMAL,
    STRING,
    BOOLEAN,
    DATE,
    TIMESTAMP,
    FLOAT,
    UUID,
    TIME,
    PADDED,
    ENUM,
    BINARY,
    INTERVAL,
    /** Timestamps at several offsets. */
    ZONED,
    /** Zoned timestamps that are all at UTC. */
    UTC,
    /** Intervals with days and fractions of a second. */
    DURATION,
    JSON,
    ARRAY;

    boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == FLOAT;
    }

    /** Whether a value that JDBC has read can be bound as the same type. */
    boolean canBeBound() {
        return this != JSON && this != ARRAY;
    }

    /** Whether applications have columns in which no value repeats. */
    boolean mayBeUnique() {
        return this == STRING || this == UUID || this == JSON || this == UTC;
    }

    boolean isEnabled(Choices choices) {
        return switch (this) {
            case FLOAT -> choices.has(Feature.FLOATS);
            case UUID, TIME, PADDED, ENUM, BINARY, INTERVAL, ZONED, UTC, DURATION, JSON, ARRAY ->
                choices.has(Feature.OTHER_TYPES);
            default -> true;
        };
    }

    /** The literal at a position among the ordinary values, which columns and queries share so that they meet. */
    String literal(int position) {
        int signed = position % 4 == 3 ? -position / 2 : position;
        return switch (this) {
            case INTEGER -> number(Integer.toString(signed));
            case DECIMAL -> number(BigDecimal.valueOf(signed * 25L, 2).toString());
            case FLOAT -> "CAST(" + signed / 4.0 + " AS DOUBLE)";
            case STRING ->
                "'" + List.of("a", "b", "ab", "A", "", "a ", "ba", "%").get(position % 8)
                        + (position < 8 ? "" : position / 8) + "'";
            case BOOLEAN -> position % 2 == 0 ? "TRUE" : "FALSE";
            case DATE -> "DATE '" + LocalDate.of(2024, 2, 27).plusDays((long) signed * Math.abs(signed)) + "'";
            case TIMESTAMP ->
                "TIMESTAMP '" + LocalDateTime.of(2024, 2, 27, 0, 0).plusHours(6L * signed * Math.abs(signed)) + ":00'";
            case UUID -> "UUID '" + new java.util.UUID(signed, position) + "'";
            case TIME -> "TIME '" + LocalTime.MIDNIGHT.plusMinutes(position * 37L) + ":00'";
            case PADDED -> "CAST('" + (char) ('a' + position % 26) + "' AS CHAR(3))";
            case ENUM -> "CAST('" + List.of("low", "mid", "high").get(position % 3) + "' AS " + DataType.LEVELS + ")";
            case BINARY -> "X'" + HexFormat.of().toHexDigits((short) (signed * 77)) + "'";
            case INTERVAL -> "INTERVAL '" + signed * 7 + "' MINUTE";
            // Equal instants have one offset, so that none of them is chosen over another.
            case ZONED ->
                "TIMESTAMP WITH TIME ZONE '"
                        + OffsetDateTime.parse("2024-03-30T18:00Z")
                                .plusHours(5L * position)
                                .withOffsetSameInstant(ZoneOffset.ofHours(position % 7 - 3))
                                .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME)
                        + "'";
            case UTC ->
                "TIMESTAMP WITH TIME ZONE '"
                        + Instant.parse("2024-03-30T18:00:00Z").plusSeconds(signed * 9000L) + "'";
            case DURATION ->
                "INTERVAL '%s%d %d:30:0%d.25' DAY TO SECOND"
                        .formatted(signed < 0 ? "-" : "", position / 3, position * 7 % 24, position % 2);
            case JSON ->
                "JSON '"
                        + List.of(
                                        "{\"a\":%d,\"b\":{\"a\":\"x\"}}",
                                        "{\"b\":[%d,null,\"}\"],\"a\":\"a\"}",
                                        "[%d,{\"a\":true},[1.50]]",
                                        "{\"ab\":\"\\\"a\\\":%d\",\"a\":null}",
                                        "%d")
                                .get(position % 5)
                                .formatted(position / 5)
                        + "'";
            case ARRAY ->
                "CAST(ARRAY["
                        + List.of("%d", "1, %d", "%d, NULL, 2", "2, 1, 0, %d")
                                .get(position % 4)
                                .formatted(position / 4) + "] AS INT ARRAY)";
        };
    }

    private static String number(String text) {
        return text.startsWith("-") ? "(" + text + ")" : text;
    }
}
