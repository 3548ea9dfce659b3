package dev.biengine.shell.load.read;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type of a field in a binary file, and how what the format's library reads becomes a {@linkplain Rows cell}.
 *
 * @param function is never given null
 */
record Decoder(TypeInfo type, Function<Object, @Nullable Object> function) {
    static final Decoder NOTHING = new Decoder(TypeInfo.TYPE_VARCHAR, raw -> null);

    @Nullable
    Object decode(@Nullable Object raw) {
        return raw == null ? null : function.apply(raw);
    }

    static Decoder same(TypeInfo type) {
        return new Decoder(type, raw -> raw);
    }

    /** The libraries' own decoding would replace what is not UTF-8. */
    static String text(ByteBuffer utf8) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(utf8).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("This is not UTF-8 text", e);
        }
    }

    static Decoder date() {
        return new Decoder(TypeInfo.TYPE_DATE, days -> LocalDate.ofEpochDay((Integer) days));
    }

    static Decoder time(ChronoUnit unit) {
        return new Decoder(
                withScale(Value.TIME, unit),
                count -> LocalTime.ofNanoOfDay(
                        Duration.of(((Number) count).longValue(), unit).toNanos()));
    }

    static Decoder timestamp(ChronoUnit unit, boolean isInstant) {
        return new Decoder(withScale(isInstant ? Value.TIMESTAMP_TZ : Value.TIMESTAMP, unit), count -> {
            OffsetDateTime time = Instant.EPOCH.plus((Long) count, unit).atOffset(ZoneOffset.UTC);
            return isInstant ? time : time.toLocalDateTime();
        });
    }

    static Decoder decimal(int precision, int scale, Function<Object, BigInteger> unscaled) {
        return new Decoder(
                TypeInfo.getTypeInfo(Value.NUMERIC, precision, scale, null),
                raw -> new BigDecimal(unscaled.apply(raw), scale));
    }

    static Decoder uuid(Function<Object, byte[]> bytes) {
        return new Decoder(TypeInfo.TYPE_UUID, raw -> {
            ByteBuffer halves = ByteBuffer.wrap(bytes.apply(raw));
            return new UUID(halves.getLong(), halves.getLong());
        });
    }

    /** An array of this decoder's values. */
    Decoder array(Function<Object, ? extends Collection<?>> elements) {
        return new Decoder(
                TypeInfo.getTypeInfo(Value.ARRAY, -1, 0, type),
                raw -> elements.apply(raw).stream().map(this::decode).toList());
    }

    /** A row, each of whose fields' decoders is given the whole record. */
    static Decoder row(Map<String, Decoder> fields) {
        if (fields.isEmpty()) {
            throw new UnsupportedOperationException("a record without fields");
        }
        LinkedHashMap<String, TypeInfo> types = new LinkedHashMap<>();
        fields.forEach((name, field) -> types.put(name, field.type()));
        return new Decoder(TypeInfo.getTypeInfo(Value.ROW, -1, -1, new ExtTypeInfoRow(types)), raw -> {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            fields.forEach((name, field) -> row.put(name, field.decode(raw)));
            return row;
        });
    }

    /** This decoder, for a part of what it is given. */
    Decoder of(Function<Object, @Nullable Object> part) {
        return new Decoder(type, raw -> decode(part.apply(raw)));
    }

    private static TypeInfo withScale(int type, ChronoUnit unit) {
        return TypeInfo.getTypeInfo(type, -1, unit == ChronoUnit.NANOS ? 9 : unit == ChronoUnit.MICROS ? 6 : 3, null);
    }
}
