package dev.biengine.shell.sql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.h2.jdbc.JdbcResultSet;
import org.h2.value.DataType;
import org.h2.value.ExtTypeInfoRow;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueJson;
import org.h2.value.ValueRow;

/** Writes a result as one JSON object a line. */
final class JsonLines {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .setRootValueSeparator(null);

    private JsonLines() {}

    /** Returns the number of rows. */
    static long write(ResultSet result, List<String> labels, PrintWriter out) throws SQLException, IOException {
        List<String> keys = distinct(labels);
        JdbcResultSet values = result.unwrap(JdbcResultSet.class);
        long rows = 0;
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            for (; result.next(); rows++) {
                json.writeStartObject();
                for (int i = 0; i < keys.size(); i++) {
                    json.writeFieldName(keys.get(i));
                    write(json, values.getInternal(i + 1), values.getResult().getColumnType(i));
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
        return rows;
    }

    /** Readers of JSON keep only one value of a repeated key. */
    private static List<String> distinct(List<String> labels) {
        List<String> keys = new ArrayList<>();
        for (String label : labels) {
            String key = label;
            for (int number = 2; keys.contains(key); number++) {
                key = label + "_" + number;
            }
            keys.add(key);
        }
        return keys;
    }

    /** The type is the column's, since a ROW value does not always know its fields' names. */
    private static void write(JsonGenerator json, Value value, TypeInfo type) throws IOException {
        if (value instanceof ValueArray array) {
            json.writeStartArray();
            for (Value element : array.getList()) {
                write(json, element, (TypeInfo) type.getExtTypeInfo());
            }
            json.writeEndArray();
        } else if (value instanceof ValueRow row) {
            json.writeStartObject();
            int index = 0;
            for (Map.Entry<String, TypeInfo> field : ((ExtTypeInfoRow) type.getExtTypeInfo()).getFields()) {
                json.writeFieldName(field.getKey());
                write(json, row.getList()[index++], field.getValue());
            }
            json.writeEndObject();
        } else if (value.getValueType() == Value.BOOLEAN) {
            json.writeBoolean(value.getBoolean());
        } else if (value instanceof ValueJson || isFiniteNumber(value)) {
            json.writeRawValue(value.getString());
        } else {
            json.writeString(ValueText.of(value));
        }
    }

    private static boolean isFiniteNumber(Value value) {
        return DataType.isNumericType(value.getValueType())
                && !value.getString().equals("NaN")
                && !value.getString().endsWith("Infinity");
    }
}
