package dev.biengine.shell.load.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.InputFile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.value.DataType;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueJson;
import org.h2.value.ValueNull;
import org.h2.value.ValueRow;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into H2's values. What the type cannot hold is refused, where H2 would round it. */
public final class Converter {
    private final JdbcConnection connection;
    private final List<Spelling> numbers;
    private final List<Spelling> dates;
    private final Supplier<Optional<Spelling>> survey;
    private final DecimalMarks decimalMarks = new DecimalMarks();
    /** What the survey found, once a cell has needed it. */
    private @Nullable Spelling settled;

    Converter(
            JdbcConnection connection,
            List<Spelling> numbers,
            List<Spelling> dates,
            Supplier<Optional<Spelling>> survey) {
        this.connection = connection;
        this.numbers = numbers;
        this.dates = dates;
        this.survey = survey;
    }

    /** Throws a {@link UserError} that does not name the place. */
    public Value convert(@Nullable Object cell, TypeInfo type) {
        try {
            if (cell == null) {
                return ValueNull.INSTANCE;
            }
            if (cell instanceof String text) {
                return fromText(text, type);
            }
            return cell instanceof JsonNode node ? fromJson(node, type) : fromObject(cell, type);
        } catch (DbException e) {
            throw misfit(Objects.requireNonNull(cell), type);
        }
    }

    private Value fromText(String cell, TypeInfo type) {
        int target = type.getValueType();
        if (DataType.isCharacterStringType(target)) {
            return assign(ValueVarchar.get(cell, connection), type);
        }
        String text = cell.strip();
        if (text.isEmpty()) {
            return ValueNull.INSTANCE;
        }
        if (DataType.isNumericType(target)) {
            Object number = read(text, numbers, type);
            decimalMarks.check(text, number);
            return fromObject(number, type);
        }
        if (DataType.isIntervalType(target)) {
            return fromObject(ValueVarchar.get(text).convertTo(TypeInfo.getTypeInfo(target), connection), type);
        }
        return switch (target) {
            case Value.DATE, Value.TIMESTAMP, Value.TIMESTAMP_TZ -> fromObject(read(text, dates, type), type);
            case Value.TIME, Value.TIME_TZ -> fromObject(read(text, List.of(DateSpelling.TIME), type), type);
            case Value.BOOLEAN -> {
                Object number = NumberSpelling.POINT.read(text);
                yield number == null ? assign(ValueVarchar.get(text), type) : fromObject(number, type);
            }
            case Value.JSON -> assign(ValueJson.fromJson(text), type);
            // Text could stand for bytes in several ways, and H2 would take it for an array's only element.
            case Value.BINARY, Value.VARBINARY, Value.BLOB, Value.JAVA_OBJECT, Value.ARRAY, Value.ROW ->
                throw misfit(text, type);
            default -> assign(ValueVarchar.get(text), type);
        };
    }

    /** Only a text that has two meanings makes it worth looking at the rest of the column. */
    private Object read(String text, List<Spelling> spellings, TypeInfo type) {
        Object meaning = settled == null ? null : settled.read(text);
        if (meaning != null) {
            return meaning;
        }
        for (Spelling spelling : spellings) {
            Object value = spelling.read(text);
            if (meaning != null && value != null && !meaning.equals(value)) {
                settled = survey.get().filter(spellings::contains).orElse(null);
                Object chosen = settled == null ? null : settled.read(text);
                if (chosen == null) {
                    throw Notation.ambiguous(text, meaning, value);
                }
                return chosen;
            }
            meaning = meaning == null ? value : meaning;
        }
        if (meaning == null) {
            throw misfit(text, type);
        }
        return meaning;
    }

    private Value fromJson(JsonNode node, TypeInfo type) {
        if (node.isNull()) {
            return ValueNull.INSTANCE;
        }
        if (type.getValueType() == Value.JSON) {
            return assign(ValueJson.fromJson(node.toString()), type);
        }
        if (node.isTextual()) {
            return fromText(node.textValue(), type);
        }
        if (DataType.isCharacterStringType(type.getValueType())) {
            return fromText(node.isContainerNode() ? node.toString() : node.asText(), type);
        }
        if (node.isArray()) {
            return fromObject(node.valueStream().toList(), type);
        }
        if (node.isObject()) {
            return fromObject(
                    node.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)), type);
        }
        Object scalar = (node.isBoolean() ? Spelling.BOOLEAN : NumberSpelling.POINT).read(node.asText());
        if (scalar == null) {
            throw misfit(node, type);
        }
        return fromObject(scalar, type);
    }

    private Value fromObject(Object cell, TypeInfo type) {
        int target = type.getValueType();
        if (!ExactCast.isOfKind(cell, target)) {
            throw misfit(cell, type);
        }
        if (cell instanceof List<?> elements) {
            TypeInfo elementType = (TypeInfo) type.getExtTypeInfo();
            Value[] values = elements.stream()
                    .map(element -> convert(element, elementType))
                    .toArray(Value[]::new);
            return assign(ValueArray.get(elementType, values, connection), type);
        }
        if (cell instanceof Map<?, ?> fields) {
            return row(fields, (ExtTypeInfoRow) type.getExtTypeInfo());
        }
        return ExactCast.of(cell, type, connection);
    }

    private Value row(Map<?, ?> fields, ExtTypeInfoRow type) {
        List<Map.Entry<String, TypeInfo>> targets = List.copyOf(type.getFields());
        List<String> names = targets.stream().map(Map.Entry::getKey).toList();
        Value[] values = new Value[targets.size()];
        fields.forEach((name, cell) -> {
            int index = Names.indexOf(name.toString(), names);
            if (index < 0 || values[index] != null) {
                throw new UserError("The ROW has no field of its own for " + InputFile.excerpt(name));
            }
            values[index] = convert(cell, targets.get(index).getValue());
        });
        Arrays.setAll(values, index -> Objects.requireNonNullElse(values[index], ValueNull.INSTANCE));
        return ValueRow.get(type, values);
    }

    private Value assign(Value value, TypeInfo type) {
        return value.convertForAssignTo(type, connection, "");
    }

    private static UserError misfit(Object cell, TypeInfo type) {
        return new UserError(InputFile.excerpt(cell) + " does not fit the type " + type);
    }
}
