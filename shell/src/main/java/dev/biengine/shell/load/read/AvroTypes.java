package dev.biengine.shell.load.read;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.h2.value.TypeInfo;

/** Avro's types as H2's. Each method throws {@link UnsupportedOperationException} for a type that H2 lacks. */
final class AvroTypes {
    private AvroTypes() {}

    /** Takes the field from its record. The names are those of the records that enclose it. */
    static Decoder field(Schema.Field field, Set<String> enclosing) {
        return of(field.schema(), enclosing).of(record -> ((GenericRecord) record).get(field.pos()));
    }

    private static Decoder of(Schema schema, Set<String> enclosing) {
        LogicalType logical = schema.getLogicalType();
        if (logical != null) {
            return logical(schema, logical);
        }
        return switch (schema.getType()) {
            case NULL -> Decoder.NOTHING;
            case BOOLEAN -> Decoder.same(TypeInfo.TYPE_BOOLEAN);
            case INT -> Decoder.same(TypeInfo.TYPE_INTEGER);
            case LONG -> Decoder.same(TypeInfo.TYPE_BIGINT);
            case FLOAT -> Decoder.same(TypeInfo.TYPE_REAL);
            case DOUBLE -> Decoder.same(TypeInfo.TYPE_DOUBLE);
            case STRING, ENUM -> new Decoder(TypeInfo.TYPE_VARCHAR, AvroTypes::text);
            case BYTES, FIXED -> new Decoder(TypeInfo.TYPE_VARBINARY, AvroTypes::bytes);
            case ARRAY -> of(schema.getElementType(), enclosing).array(raw -> (Collection<?>) raw);
            case MAP -> map(of(schema.getValueType(), enclosing));
            case RECORD -> record(schema, enclosing);
            case UNION -> union(schema, enclosing);
        };
    }

    private static Decoder logical(Schema schema, LogicalType logical) {
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return Decoder.decimal(decimal.getPrecision(), decimal.getScale(), raw -> new BigInteger(bytes(raw)));
        }
        return switch (logical.getName()) {
            case "date" -> Decoder.date();
            case "time-millis" -> Decoder.time(ChronoUnit.MILLIS);
            case "time-micros" -> Decoder.time(ChronoUnit.MICROS);
            case "timestamp-millis" -> Decoder.timestamp(ChronoUnit.MILLIS, true);
            case "timestamp-micros" -> Decoder.timestamp(ChronoUnit.MICROS, true);
            case "timestamp-nanos" -> Decoder.timestamp(ChronoUnit.NANOS, true);
            case "local-timestamp-millis" -> Decoder.timestamp(ChronoUnit.MILLIS, false);
            case "local-timestamp-micros" -> Decoder.timestamp(ChronoUnit.MICROS, false);
            case "local-timestamp-nanos" -> Decoder.timestamp(ChronoUnit.NANOS, false);
            case "uuid" ->
                schema.getType() == Schema.Type.FIXED
                        ? Decoder.uuid(AvroTypes::bytes)
                        : new Decoder(TypeInfo.TYPE_UUID, Object::toString);
            default -> throw new UnsupportedOperationException("Avro's " + logical.getName());
        };
    }

    private static Decoder map(Decoder value) {
        Map<String, Decoder> entry = new LinkedHashMap<>();
        entry.put("key", new Decoder(TypeInfo.TYPE_VARCHAR, raw -> text(((Map.Entry<?, ?>) raw).getKey())));
        entry.put("value", value.of(raw -> ((Map.Entry<?, ?>) raw).getValue()));
        return Decoder.row(entry).array(raw -> ((Map<?, ?>) raw).entrySet());
    }

    private static Decoder record(Schema schema, Set<String> enclosing) {
        Set<String> names = new HashSet<>(enclosing);
        if (!names.add(schema.getFullName())) {
            throw new UnsupportedOperationException("a record that contains itself");
        }
        Map<String, Decoder> fields = new LinkedHashMap<>();
        schema.getFields().forEach(field -> fields.put(field.name(), field(field, names)));
        return Decoder.row(fields);
    }

    private static Decoder union(Schema schema, Set<String> enclosing) {
        List<Schema> members = schema.getTypes().stream()
                .filter(member -> member.getType() != Schema.Type.NULL)
                .toList();
        if (members.size() > 1) {
            throw new UnsupportedOperationException(
                    "a union of " + members.stream().map(Schema::getName).collect(Collectors.joining(" and ")));
        }
        return members.isEmpty() ? Decoder.NOTHING : of(members.get(0), enclosing);
    }

    private static String text(Object raw) {
        return raw instanceof Utf8 utf8
                ? Decoder.text(ByteBuffer.wrap(utf8.getBytes(), 0, utf8.getByteLength()))
                : raw.toString();
    }

    private static byte[] bytes(Object raw) {
        if (raw instanceof GenericFixed fixed) {
            return fixed.bytes();
        }
        ByteBuffer buffer = (ByteBuffer) raw;
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
