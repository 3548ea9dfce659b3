package dev.biengine.shell.load.read;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Parquet's types as H2's. Each method throws {@link UnsupportedOperationException} for a type that H2 lacks. */
final class ParquetTypes {
    private static final int UNSIGNED_LONG_DIGITS = 20;

    private ParquetTypes() {}

    /** Takes the field from its group. */
    static Decoder field(GroupType parent, int field) {
        Type type = parent.getType(field);
        Decoder value = type.isPrimitive() ? primitive(type.asPrimitiveType()) : group(type.asGroupType());
        if (type.isRepetition(Type.Repetition.REPEATED)) {
            return value.array(group -> repetitions((Group) group, field));
        }
        return value.of(
                group -> ((Group) group).getFieldRepetitionCount(field) == 0 ? null : read((Group) group, field, 0));
    }

    private static Decoder group(GroupType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        boolean wrapsRepeated = type.getFieldCount() == 1 && type.getType(0).isRepetition(Type.Repetition.REPEATED);
        if (wrapsRepeated && logical instanceof ListLogicalTypeAnnotation && wrapsElement(type)) {
            return field(type.getType(0).asGroupType(), 0).array(list -> repetitions((Group) list, 0));
        }
        if (wrapsRepeated && isCollection(logical)) {
            return field(type, 0);
        }
        if (logical != null && !(logical instanceof MapKeyValueTypeAnnotation)) {
            throw unsupported(logical);
        }
        Map<String, Decoder> fields = new LinkedHashMap<>();
        for (int field = 0; field < type.getFieldCount(); field++) {
            fields.put(type.getFieldName(field), field(type, field));
        }
        return Decoder.row(fields);
    }

    private static boolean isCollection(@Nullable LogicalTypeAnnotation logical) {
        return logical instanceof ListLogicalTypeAnnotation
                || logical instanceof MapLogicalTypeAnnotation
                || logical instanceof MapKeyValueTypeAnnotation;
    }

    /** Whether a list has today's three levels. Older writers repeat the element itself, under one of two names. */
    private static boolean wrapsElement(GroupType list) {
        Type repeated = list.getType(0);
        return !repeated.isPrimitive()
                && repeated.asGroupType().getFieldCount() == 1
                && !repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
                && !repeated.getName().equals("array")
                && !repeated.getName().equals(list.getName() + "_tuple");
    }

    private static Decoder primitive(PrimitiveType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical == null || (logical instanceof IntLogicalTypeAnnotation integer && integer.isSigned())) {
            return switch (type.getPrimitiveTypeName()) {
                case BOOLEAN -> Decoder.same(TypeInfo.TYPE_BOOLEAN);
                case INT32 -> Decoder.same(TypeInfo.TYPE_INTEGER);
                case INT64 -> Decoder.same(TypeInfo.TYPE_BIGINT);
                case FLOAT -> Decoder.same(TypeInfo.TYPE_REAL);
                case DOUBLE -> Decoder.same(TypeInfo.TYPE_DOUBLE);
                case INT96 -> new Decoder(TypeInfo.TYPE_TIMESTAMP, ParquetTypes::julianTimestamp);
                case BINARY, FIXED_LEN_BYTE_ARRAY -> new Decoder(TypeInfo.TYPE_VARBINARY, ParquetTypes::bytes);
            };
        }
        if (logical instanceof IntLogicalTypeAnnotation unsigned) {
            return unsigned.getBitWidth() < Long.SIZE
                    ? new Decoder(TypeInfo.TYPE_BIGINT, raw -> Integer.toUnsignedLong((Integer) raw))
                    : Decoder.decimal(
                            UNSIGNED_LONG_DIGITS, 0, raw -> new BigInteger(Long.toUnsignedString((Long) raw)));
        }
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return Decoder.decimal(
                    decimal.getPrecision(),
                    decimal.getScale(),
                    raw -> raw instanceof Number number
                            ? BigInteger.valueOf(number.longValue())
                            : new BigInteger(bytes(raw)));
        }
        if (logical instanceof TimeLogicalTypeAnnotation time) {
            return Decoder.time(ChronoUnit.valueOf(time.getUnit().name()));
        }
        if (logical instanceof TimestampLogicalTypeAnnotation time) {
            return Decoder.timestamp(ChronoUnit.valueOf(time.getUnit().name()), time.isAdjustedToUTC());
        }
        return switch (logical.toString()) {
            case "DATE" -> Decoder.date();
            case "STRING", "ENUM" -> new Decoder(TypeInfo.TYPE_VARCHAR, ParquetTypes::text);
            case "JSON" -> new Decoder(TypeInfo.TYPE_JSON, ParquetTypes::text);
            case "UUID" -> Decoder.uuid(ParquetTypes::bytes);
            case "UNKNOWN" -> Decoder.NOTHING;
            default -> throw unsupported(logical);
        };
    }

    private static List<Object> repetitions(Group group, int field) {
        return IntStream.range(0, group.getFieldRepetitionCount(field))
                .mapToObj(index -> read(group, field, index))
                .toList();
    }

    private static Object read(Group group, int field, int index) {
        Type type = group.getType().getType(field);
        if (!type.isPrimitive()) {
            return group.getGroup(field, index);
        }
        return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(field, index);
            case INT32 -> group.getInteger(field, index);
            case INT64 -> group.getLong(field, index);
            case FLOAT -> group.getFloat(field, index);
            case DOUBLE -> group.getDouble(field, index);
            case INT96 -> group.getInt96(field, index);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> group.getBinary(field, index);
        };
    }

    /** Hive's and Spark's timestamp: the nanoseconds of the day, then the Julian day. */
    private static LocalDateTime julianTimestamp(Object raw) {
        ByteBuffer parts = ByteBuffer.wrap(bytes(raw)).order(ByteOrder.LITTLE_ENDIAN);
        long nanos = parts.getLong();
        return LocalDate.EPOCH
                .with(JulianFields.JULIAN_DAY, parts.getInt())
                .atStartOfDay()
                .plusNanos(nanos);
    }

    private static byte[] bytes(Object raw) {
        return ((Binary) raw).getBytes();
    }

    private static String text(Object raw) {
        return Decoder.text(((Binary) raw).toByteBuffer());
    }

    private static UnsupportedOperationException unsupported(LogicalTypeAnnotation logical) {
        return new UnsupportedOperationException("Parquet's " + logical);
    }
}
